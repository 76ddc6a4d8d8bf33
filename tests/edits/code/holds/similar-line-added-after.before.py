def test_help():
    output = run("--help")
    check(output, root.short)
    «check(output, child.short)»


def test_version():
    pass
