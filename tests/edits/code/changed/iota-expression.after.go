package a

const (
	Low = 1 << iota
	High
)
