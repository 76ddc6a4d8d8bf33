"""Facts: what a document states and the repository can settle.

    text -> page -> statements --+
                                 +-> facts that hold, are false, or are unknown
    sources -> index -> project -+

A kind (in `kinds/`) reads its statements from a page alone, so they can be cached by blob. It judges each
against a `Project`, which is any snapshot's files and index. Judging the same statement against an older
snapshot settles a fact in doubt, and finds the commit that made one false.
"""
