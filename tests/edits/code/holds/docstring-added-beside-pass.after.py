class Timeout(Error):
    """Too slow."""

