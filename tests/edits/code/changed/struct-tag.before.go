pin Options.Retries
package a

type Options struct {
	Retries int `json:"retries"`
}
