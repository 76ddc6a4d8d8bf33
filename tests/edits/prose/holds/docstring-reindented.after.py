class A:
    def f():
        r"""
        «Waits five
        seconds at most.»
        """
