"""The XML comments of C#."""

from ...formats.patterns import lazy
from ..doc_comments import CommentSyntax, spans, tagged

_PARAMETER = lazy(r"""<param(?:ref)? +name ?= ?["']@?(?P<name>\w++)["']""")
_END = lazy(r"</param>|/>")
_LINK = lazy(r"""\bcref ?= ?["'](?:[A-Z]:)?([\w.]*\w)["'(]""")

COMMENTS = CommentSyntax(
    entries=lambda _, source: tagged(source, _PARAMETER, _END),
    links=lambda _, source: spans(_LINK, source),
)
