def configure():
    «set_timeout(5)»
    set_timeout(9)
