def label(a):
    return f"{a['x'] + 1:>{a.w}} {{b}}"
