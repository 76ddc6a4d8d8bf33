"""JSDoc and TSDoc."""

from ...formats.patterns import lazy
from ..doc_comments import CommentSyntax, spans, tagged

_TYPE = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
# `options.retries` describes a part of a parameter.
_PARAMETER = lazy(
    rf"(?<![\w{{])@(?:param|arg|argument)\s++(?:{_TYPE}\s*+)?+(?:\["
    rf"|\.\.\.)?(?P<name>[A-Za-z_$][\w$]*+)(?![.\[])"
    r"(?: ?= ?(?P<default>[^\]\n]++)\])?"
)
_TAG = lazy(r"(?<![\w{])@(?!default)\w")
_OWN_SIGNATURE = lazy(r"@(?:callback|typedef|overload|event|name|method|function|memberof|fires)\b")
_LINK = lazy(r"\{@link(?:code|plain)?\s++([\w$.#~]++)(?:\(\))?[\s|}]")

COMMENTS = CommentSyntax(
    entries=lambda _, source: () if _OWN_SIGNATURE.search(source) else tagged(source, _PARAMETER, _TAG),
    links=lambda _, source: spans(_LINK, source),
    allows_extra_arguments=True,
)
