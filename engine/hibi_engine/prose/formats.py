"""What a file's name says about the way its prose is written."""

from functools import cache
from typing import NamedTuple


class Format(NamedTuple):
    name: str  # "source" for a file whose prose is in its comments
    margin: str  # a pattern for the quote or comment markers that open a wrapped line
    comment: str = ""  # what opens a line comment
    block: tuple[str, str] | None = None  # what opens and closes a block comment
    docstrings: bool = False
    nests: bool = False  # a block comment can hold another


MARKDOWN = Format("markdown", r"(?:[ \t]*+>(?!>>))++")
MDX = MARKDOWN._replace(name="mdx")
RST = Format("rst", "")
ASCIIDOC = Format("asciidoc", "")
TEXT = Format("text", "")
PAGE = Format("page", "", block=("<!--", "-->"))

_SLASHES = Format("source", r"[ \t]*+(?://[/!]*+|\*(?!\S))", "//", ("/*", "*/"))
_HASH = Format("source", r"[ \t]*+#++[:']?", "#")
_DASHES = Format("source", r"[ \t]*+--++", "--")

# For a piece of prose whose file is unknown.
ANY = Format("source", r"[ \t]*+(?://[/!]*+|#++:?|(?:\*|--++|;++)(?!\S))?(?:[ \t]*+>(?!\S))*+")

_DOCUMENTS = {
    MARKDOWN: "md markdown mdown mkd mdc",
    MDX: "mdx",
    RST: "rst rest",
    ASCIIDOC: "adoc asciidoc",
    TEXT: "txt text",
}
_OTHERS = {
    PAGE: "html htm xhtml xml svg vue svelte",
    _SLASHES: "c h cc cpp cxx hh hpp hxx cs go gradle groovy java js cjs mjs jsx jsonc json5"
    " less m mm php proto scss sol ts cts mts tsx zig",
    _SLASHES._replace(nests=True): "dart kt kts rs scala swift",
    _SLASHES._replace(comment=""): "css",
    _HASH: "bash cfg cmake conf dockerfile fish makefile mk nix pl pm ps1 r rake rb sh tf toml yaml yml zsh",
    _HASH._replace(docstrings=True): "py pyi pyx bzl ex exs jl",
    _DASHES: "elm hs lua sql",
    Format("source", r"[ \t]*+;++", ";"): "clj el ini lisp scm",
    Format("source", r"[ \t]*+%++", "%"): "erl",
}
_BY_SUFFIX = {suffix: form for form, names in (_DOCUMENTS | _OTHERS).items() for suffix in names.split()}
_BARE_DOCUMENTS = ("readme", "changelog", "changes", "contributing", "faq", "install", "news")
_TEXT_FOR_MACHINES = ("requirements", "constraints", "cmakelists", "robots")


def suffix(path: str) -> str:
    """In lower case and without the dot. A name with no dot is its own suffix."""
    return path.rpartition("/")[2].rpartition(".")[2].lower()


@cache
def format_of(path: str) -> Format:
    return _BY_SUFFIX.get(suffix(path), TEXT)


def is_document(path: str) -> bool:
    """Whether the file is prose throughout: Markdown, MDX, reStructuredText, AsciiDoc or text."""
    name = path.rpartition("/")[2].lower()
    if name.endswith(".txt") and name.startswith(_TEXT_FOR_MACHINES):
        return False
    return name in _BARE_DOCUMENTS or ("." in name and _BY_SUFFIX.get(suffix(path)) in _DOCUMENTS)


@cache
def family(path: str) -> str:
    return "document" if is_document(path) else suffix(path)
