package a

func pause() { sleep(5 }
