"""Javadoc."""

from ...formats.patterns import lazy
from ..doc_comments import CommentSyntax, spans, tagged

_PARAMETER = lazy(r"(?<![\w{])@param[ \t]++(?P<name>[A-Za-z_$][\w$]*+)")
_TAG = lazy(r"(?<![\w{])@\w")
_LINK = lazy(r"(?:\{@(?:link|linkplain|value)|(?<![\w{])@(?:see|throws))[ \t]++([\w.#]*\w)(?![\w:/-])")

COMMENTS = CommentSyntax(
    entries=lambda _, source: tagged(source, _PARAMETER, _TAG),
    links=lambda _, source: spans(_LINK, source),
)
