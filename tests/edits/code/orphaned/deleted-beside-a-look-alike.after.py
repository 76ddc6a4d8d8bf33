def configure():
    set_timeout(9)
