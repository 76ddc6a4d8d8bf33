def pause(attempt):
    delay = 2**attempt
    sleep(min(delay, 60))
