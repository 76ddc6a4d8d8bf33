def pause(attempt):
    d = 2**attempt
    «sleep(min(d, 60))»
