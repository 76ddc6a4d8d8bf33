"""HTML tags and JSX components, which every format lets in somewhere."""

import re
from collections.abc import Callable, Iterator

from .block import Inline
from .patterns import lazy

_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_VALUE = rf"\"[^\"]*+\"|'[^']*+'|{_BRACES}|[^\s\"'<>`{{]++"
_NAME = r"[A-Za-z_:@#][\w:.@-]*+"
_ATTRIBUTES = rf"(?:\s++(?:{_NAME}(?:\s*+=\s*+(?:{_VALUE}))?|{_BRACES}))*+"
TAG = rf"<(?P<tag>/?[A-Za-z][\w.-]*+)(?P<attributes>{_ATTRIBUTES})\s*+(?P<empty>/?)>"
TAGS = lazy(TAG)
# They style or lay out their text, and say nothing themselves.
STYLE_TAGS = frozenset(
    {"a", "b", "i", "u", "em", "strong", "code", "tt", "kbd", "span", "small", "mark", "sup", "sub"}
    | {"del", "s", "strike", "p", "pre", "div", "li", "ul", "ol", "summary", "details"}
    | {"h1", "h2", "h3", "h4", "h5", "h6"}
)
VOID = frozenset({"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"})

_ATTRIBUTE = lazy(rf"{_BRACES}|({_NAME})(?:\s*+=\s*+({_VALUE}))?")
# Strings, which stay, and the spaces and last commas that a formatter adds to an expression.
_SPACE_IN_CODE = lazy(r"(\"[^\"]*+\"|'[^']*+')|,(?=\s*+[\]})])|\s++")
_BLOCK_NAME = lazy(r"/?(?:[a-z]++|[a-z]++-[a-z-]++|[A-Z][a-z][\w.]++)")


def is_block_name(name: str) -> bool:
    """Whether a tag of this name can hold blocks. `<T>` and `<PATH>` are placeholders."""
    return bool(_BLOCK_NAME.fullmatch(name))


def tags_alone(text: str, position: int, is_block: Callable[[str], bool]) -> list[re.Match[str]]:
    """The tags in a row from this position, if nothing follows the last of them on its line."""
    found = []
    while (tag := TAGS.match(text, position)) and is_block(tag["tag"]):
        found.append(tag)
        position = tag.end()
        while text[position : position + 1] in (" ", "\t"):
            position += 1
    return found if text[position : position + 1] in ("", "\n") else []


def normal_tag(tag: re.Match[str]) -> str:
    """A match of `TAGS`, spelled the same whatever its spacing, its quotes and its attributes' order."""
    spelled = []
    for found in _ATTRIBUTE.finditer(tag["attributes"]):
        value = found[2] or ""
        if not found[1] or value.startswith("{"):
            spelled.append(_SPACE_IN_CODE.sub(lambda part: part[1] or "", found[0]).replace("'", '"'))
        elif value:
            bare = value[1:-1] if value[0] in "\"'" else value
            spelled.append(f'{found[1]}="{" ".join(bare.split())}"')
        else:
            spelled.append(found[1])
    has_spread = any(one[0] == "{" for one in spelled)  # it overrides what comes before it
    return f"<{' '.join([tag['tag'], *(spelled if has_spread else sorted(spelled))])}>"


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
