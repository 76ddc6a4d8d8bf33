"""Go's doc comments, which are plain text with links in brackets."""

from ...formats.patterns import lazy
from ..doc_comments import CommentSyntax, spans

_LINK = lazy(r"(?<![\w\]])\[\*?((?:\w++\.){0,2}[A-Z]\w*+)\](?![\w(:\[])")

COMMENTS = CommentSyntax(links=lambda text, _: spans(_LINK, text), opens_with_name=True, has_bare_names=True)
