package a

const (
	Low = iota
	Middle
	High
)
