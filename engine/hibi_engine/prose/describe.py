from .changes import one_line

__all__ = ["one_line"]
