package a

const (
	Other = 1
	Limit = 5
)
