def read_number(source):
    reader = open_reader(source)
    «reader.set_lenient(enabled=False)»
    return reader.next_number()

