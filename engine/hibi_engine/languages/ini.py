"""INI files. A definition is a section or a setting."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from .language import Declared, Item, Language, child_of, kinds, source_of
from .marks import Effect, Rebinding, Surroundings
from .rules import group

_SECTION = re.compile(rb"\[(.+?)\](?=\s*(?:[#;]|$))")
_DELIMITER = re.compile("[=:]")


def _skeleton(data: bytes) -> bytes:
    """The grammar knows only `key=value` on one line, and not `key: value`, a bare key or a long value."""
    lines: list[bytes] = []
    setting, depth = -1, 0  # the last line of the setting that may go on, and its indent
    for line in data.split(b"\n"):
        content = line.strip()
        indent = len(line) - len(line.lstrip())
        is_comment = content[:1] in (b"#", b";")
        if content and not is_comment and setting >= 0 and indent > depth:
            joined = [lines[setting][:-1] + b"v", *(b"v" * len(one) for one in lines[setting + 1 :])]
            lines[setting:], shape = joined, b"v" * (indent + len(content))
            setting = len(lines)
        elif not content or is_comment or len(content) < 2:
            shape = b" " * indent + b"#" * len(content)
        elif section := _SECTION.match(content):
            shape, setting = b" " * indent + b"[" + b"s" * (section.end() - 2) + b"]", -1
        else:
            sign = re.search(rb"[=:]", content[1:])
            width = sign.end() if sign else len(content) - 1
            shape = (b" " * indent + b"k" * width + b"=").ljust(len(line), b"v")
            setting, depth = len(lines), indent
        lines.append(shape.ljust(len(line), b"v" if setting == len(lines) else b" ") + b"\n")
    return b"".join(lines)


def _key(node: Node) -> str:
    return _DELIMITER.split(source_of(node), maxsplit=1)[0].strip()


def _title(section: Node) -> str:
    head = _SECTION.match(((section.child(0) or section).text or b"").strip())
    return " ".join(head[1].decode(errors="replace").split()) if head else ""


def _section(node: Node) -> Iterator[Declared]:
    yield Declared(_title(node), "key", node.child(0) or node, node, None, node)


def _setting(node: Node) -> Iterator[Declared]:
    yield Declared(_key(node), "key", node.children[0], node, child_of(node, {"setting_value"}))


def _rebind(node: Node) -> Iterator[Rebinding]:
    """A section that is repeated goes on where it left off."""
    section = node.parent
    title = _title(section) if section and section.type == "section" else ""
    yield Rebinding((f"{title}\n{_key(node).lower()}",), Effect.ASSIGNS, node)


def _setting_form(node: Node) -> list[Item]:
    _, *value = _DELIMITER.split(source_of(node), maxsplit=1)
    lines = [line.strip() for line in "".join(value).split("\n")]
    kept = [*lines[:1], *(line for line in lines[1:] if line[:1] not in ("#", ";"))]
    holder = child_of(node, {"setting_value"}) or node
    return group("setting", [(_key(node), node.children[0]), *((line, holder) for line in kept if line)])


INI = Language(
    "ini",
    declarers={"section": _section, "setting": _setting},
    transparent=kinds(""),
    skeleton=_skeleton,
    blocks=kinds("document section"),
    fillers=kinds("section_name"),
    is_indented=True,
    literals=kinds("setting_value"),
    rules={"setting": _setting_form, "section_name": lambda node: [(_title(node.parent or node), node)]},
    surroundings=Surroundings(rebinders={"setting": _rebind}),
)
