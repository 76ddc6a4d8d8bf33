package a

func Walk(n int) {
	entries := make([]string, n)
	for i := range entries {
		«entries[i] = "1.2.3.4"»
	}
}

func Walk_Stop(n int) {
	entries := make([]string, n)
	for i := range entries {
		entries[i] = "1.2.3.4"
	}
}
