def read_number(source):
    reader = open_reader(source)
    reader.strictness = LEGACY
    return reader.next_number()


def fresh(reader):
    reader.set_lenient(enabled=False)

