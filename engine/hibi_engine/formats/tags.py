"""HTML tags and JSX components, which every format lets in somewhere."""

from collections.abc import Iterator

from .block import Inline
from .patterns import lazy

_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_VALUE = rf"\"[^\"]*+\"|'[^']*+'|{_BRACES}|[^\s\"'<>`{{]++"
_NAME = r"[A-Za-z_:@#][\w:.@-]*+"
_ATTRIBUTES = rf"(?:\s++(?:{_NAME}(?:\s*+=\s*+(?:{_VALUE}))?|{_BRACES}))*+"
TAG = rf"<(?P<tag>/?[A-Za-z][\w.-]*+)(?P<attributes>{_ATTRIBUTES})\s*+(?P<empty>/?)>"
TAGS = lazy(TAG)
VOID = frozenset({"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"})

_ATTRIBUTE = lazy(rf"{_BRACES}|({_NAME})(?:\s*+=\s*+({_VALUE}))?")


def attributes(written: str) -> dict[str, str]:
    """A tag's attributes by name. A value loses its quotes, and keeps its braces."""
    return {name: value for name, value, _ in _placed(written)}


def tag_inlines(name: str, written: str, start: int, end: int) -> Iterator[Inline]:
    """The tag, then the link, image or anchor that it makes."""
    yield Inline("tag", start, end, written.strip(), name=name)
    for key, value, offset in _placed(written):
        at = start + 1 + len(name) + offset
        if not value or value[0] == "{":
            continue
        if key == "href":
            yield Inline("link", start, end, "", value, at, name)
        elif key in ("src", "srcset"):
            yield Inline("image", start, end, "", value.split(" ")[0] if key == "srcset" else value, at, name)
        elif key == "id" or (key == "name" and name.lower() == "a"):
            yield Inline("anchor", start, end, "", value, at, name)


def _placed(written: str) -> Iterator[tuple[str, str, int]]:
    for found in _ATTRIBUTE.finditer(written):
        if found[1]:
            value = found[2] or ""
            if value.startswith(('"', "'")):
                yield found[1], value[1:-1], found.start(2) + 1
            else:
                yield found[1], value, found.end() - len(value)
