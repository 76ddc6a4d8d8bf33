from ..formats import format_of, is_document, suffix

__all__ = ["format_of", "is_document", "suffix"]
