"""What a commit object says."""

import re
from typing import NamedTuple

_TREE_AND_PARENTS = re.compile(rb"tree (\w+)\n((?:parent \w+\n)*)")
_COMMITTED = re.compile(rb"\ncommitter [^\n]*> *(\d+)")
_AUTHOR = re.compile(r"\nauthor ([^<\n]*)<([^>\n]*)> *(\d*)")
_ENCODING = re.compile(rb"\nencoding (\S+)")


class Commit(NamedTuple):
    id: str
    tree: str
    parents: tuple[str, ...]
    time: int


class Authorship(NamedTuple):
    name: str
    email: str
    time: int
    subject: str


def parse_commit(id: str, data: bytes) -> Commit | None:
    """None for another kind of object."""
    if not (head := _TREE_AND_PARENTS.match(data)):
        return None
    committed = _COMMITTED.search(data, head.end())
    parents = tuple(head[2].decode().split()[1::2])
    return Commit(id, head[1].decode(), parents, int(committed[1]) if committed else 0)


def parse_authorship(data: bytes) -> Authorship:
    declared = _ENCODING.search(data.partition(b"\n\n")[0])
    try:
        text = data.decode(declared[1].decode() if declared else "utf-8", errors="replace")
    except (LookupError, ValueError):  # the commit names an encoding that nobody knows
        text = data.decode(errors="replace")
    headers, _, message = text.partition("\n\n")
    author = _AUTHOR.search(headers)
    name, email, time = author.groups() if author else ("", "", "")
    return Authorship(name.strip(), email, int(time or 0), message.strip().partition("\n")[0])
