"""What the reader of code samples needs to know of a language. Each language's row is in its `samples.py`."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import NamedTuple

from tree_sitter import Node

from .language import descend, named

# A language's folder, and the tags that a code block in it may have.
_TAGS = {
    "python": "python py python3 py3 pycon ipython ipython3 doctest testcode",
    "script": "js javascript mjs cjs jsx ts typescript mts cts tsx",
    "go": "go golang",
    "rust": "rust rs",
    "java": "java",
    "csharp": "csharp cs c#",
}
_FAMILIES = {tag: family for family, tags in _TAGS.items() for tag in tags.split()}

Part = str | int | None  # of a node: a field's name, or a position among the named children


class Link(NamedTuple):
    """A node that continues a chain such as `a.b(c).d`. With `inner` alone, it changes nothing."""

    inner: Part
    label: Part = None
    arguments: Part = None
    fields: Part = None  # an initializer, whose keys are members of the type


class Bound(NamedTuple):
    """A name that a sample gives a meaning."""

    label: Node
    value: Node | None = None
    type: Node | None = None
    is_loose: bool = False  # the name may stand for something made from the value, as in `with`


class Imported(NamedTuple):
    local: str  # empty if it binds no name, and `*` if it binds all
    module: str  # as it is written. One of the sample's own starts with a dot.
    source: Node
    names: tuple[Node, ...] = ()  # the path within the module
    is_default: bool = False  # the module, or what it exports by default


Binder = Callable[[Node], Iterable[Bound]]


def _first_name(module: str) -> str:
    return module.partition(".")[0]


class SampleSyntax(NamedTuple):
    family: str
    grammars: tuple[str, ...]  # tried in order
    frames: tuple[tuple[str, str], ...]  # what may stand before and after a fragment to make it a file
    names: frozenset[str]
    links: Mapping[str, Link]
    binders: Mapping[str, Binder]
    importers: Mapping[str, Callable[[Node], Iterable[Imported]]]
    scopes: frozenset[str]
    keyed: Mapping[str, Part]  # an argument or entry with a name, and where the name is
    spreads: frozenset[str]  # stands for any number of arguments
    built_in: frozenset[str]  # names that need no import
    records: frozenset[str] = frozenset()  # an argument such as `{retries: 3}`
    assignments: frozenset[str] = frozenset()
    opaque: frozenset[str] = frozenset()  # has no names to read
    imports_each_name: bool = False  # a name from another file needs an import of its own
    prepare: Callable[[str], str] | None = None  # blanks what is not code, such as prompts
    accepts: Callable[[str], bool] | None = None  # the language's own parser, as a second opinion
    spreads_results: bool = False  # in `f(g())`, `g` may give several arguments
    name_of_module: Callable[[str], str] = _first_name  # what a sample that leaves out the import calls it
    unwrappers: frozenset[str] = frozenset()  # methods that give the value of a result


def family_of_tag(tag: str) -> str:
    """Empty for a language whose samples are not read."""
    return _FAMILIES.get(tag.lower(), "")


def family_of_sample(tag: str, code: str) -> str:
    """By its tag, or by its prompt."""
    return family_of_tag(tag) or ("python" if code.lstrip().startswith(">>> ") else "")


def implied_family(path: str) -> str:
    """Of a page's samples that have no tag. Sphinx takes them for Python."""
    return "python" if path.endswith((".rst", ".txt")) else ""


@cache
def sample_syntax(family: str) -> SampleSyntax | None:
    if family not in _TAGS:
        return None
    syntax: SampleSyntax = import_module(f".{family}.samples", __package__).SAMPLES
    return syntax


def part(node: Node, which: Part) -> Node | None:
    if isinstance(which, str):
        return node.child_by_field_name(which)
    children = [] if which is None else named(node)
    return children[which] if which is not None and -len(children) <= which < len(children) else None


def labels(pattern: Node | None) -> Iterator[Bound]:
    """Each name in a pattern, with nothing known of it."""
    for node in descend(pattern, _without_defaults):
        if "identifier" in node.type and not node.named_child_count:
            yield Bound(node)


def _without_defaults(node: Node) -> list[Node]:
    aside = [node.child_by_field_name(name) for name in ("type", "right", "key")]
    return [child for child in node.named_children if child not in aside]


def binds(label: Part, value: Part = None, type: Part = None) -> Binder:
    """For a node that has a name or a pattern, and perhaps its value and type."""

    def bind(node: Node) -> Iterable[Bound]:
        pattern = part(node, label)
        if pattern is None or "identifier" not in pattern.type:
            return () if pattern is None or is_member(pattern) else labels(pattern)
        return (Bound(pattern, part(node, value), part(node, type)),)

    return bind


def is_member(target: Node) -> bool:
    """Whether an assignment to this sets a member or an element, and so binds no name."""
    return target.type in ("attribute", "subscript") or target.type.endswith(("_expression", "_access"))


def blank(match: re.Match[str]) -> str:
    """Spaces in place of the text, so that offsets and lines stay as they are."""
    return "\n".join(" " * len(line) for line in match[0].split("\n"))
