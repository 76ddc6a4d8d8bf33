"""The one reader of markup: Markdown, MDX, reStructuredText, AsciiDoc, plain text and source comments.

`read(text)` gives a `Document`: a tree of `Block`s with offsets, and on request their inline markup and
tables. Each format is a `Format` row and a `Scanner` in its own module, and nothing else tests its name.
"""

from ..text import Text
from .asciidoc import ASCIIDOC
from .banners import banner_spans
from .block import PROSE, Block, Cell, Inline, Kind, Row, Table
from .comments import ANY, SOURCES
from .document import Document
from .format import Format
from .markdown import MARKDOWN
from .mdx import MDX
from .plain import PAGE, TEXT
from .rst import RST

__all__ = [
    "ANY",
    "PROSE",
    "Block",
    "Cell",
    "Document",
    "Format",
    "Inline",
    "Kind",
    "Row",
    "Table",
    "family",
    "format_of",
    "is_document",
    "read",
    "suffix",
]

_FORMATS = (MARKDOWN, MDX, RST, ASCIIDOC, TEXT, PAGE, *SOURCES)
_BY_SUFFIX = {suffix: form for form in _FORMATS for suffix in form.suffixes.split()}
_BARE_DOCUMENTS = ("readme", "changelog", "changes", "contributing", "faq", "install", "news")
_TEXT_FOR_MACHINES = ("requirements", "constraints", "cmakelists", "robots")


def read(text: Text) -> Document:
    """The text as markup, without hibi's own banners. Each version of a file is read once."""
    return text.derive(_read)


def _read(text: Text) -> Document:
    form, content = format_of(text.path), text.content
    return Document(content, form, banner_spans(content, form))


def suffix(path: str) -> str:
    """In lower case and without the dot. A name with no dot is its own suffix."""
    return path.rpartition("/")[2].rpartition(".")[2].lower()


def format_of(path: str) -> Format:
    return _BY_SUFFIX.get(suffix(path), TEXT)


def is_document(path: str) -> bool:
    """Whether the file is prose throughout: Markdown, MDX, reStructuredText, AsciiDoc or text."""
    name = path.rpartition("/")[2].lower()
    if name.endswith(".txt") and name.startswith(_TEXT_FOR_MACHINES):
        return False
    form = _BY_SUFFIX.get(suffix(path)) if "." in name else None
    return name in _BARE_DOCUMENTS or bool(form and form.is_document)


def family(path: str) -> str:
    """A sentence can move between the files of one family."""
    return "document" if is_document(path) else suffix(path)
