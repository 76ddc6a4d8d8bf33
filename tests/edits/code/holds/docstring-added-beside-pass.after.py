class Timeout(Error):
    """Too slow."""

    pass
