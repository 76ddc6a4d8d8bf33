"""Small phrases for messages, at any layer."""

LINE_CHARS = 100


def plural(number: int, noun: str, nouns: str = "") -> str:
    """The noun in the form that follows the number."""
    return noun if number == 1 else nouns or f"{noun}s"


def count(number: int, noun: str, nouns: str = "") -> str:
    """For example "1 claim" or "2,000 claims"."""
    return f"{number:,} {plural(number, noun, nouns)}"


def shorten(text: str, limit: int = LINE_CHARS) -> str:
    """The text on one line of at most `limit` characters."""
    line = " ".join(text[: 8 * limit].split())
    return line if len(line) <= limit else line[: limit - 3] + "..."
