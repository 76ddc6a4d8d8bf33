package a

func send() {
	err := first()
	if ok {
		err := second()
	}
	use(err)
}
