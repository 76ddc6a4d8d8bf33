pin High
package a

const (
	Low = iota
	High
)
