package a

const (
	Low = iota
	High
	Highest
)
