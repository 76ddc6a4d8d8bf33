package a

type Options struct {
	Retries int `json:"tries"`
}
