"""Tell the passages that speak of another time, or of what is absent, from those that state the present."""

from ..formats.patterns import lazy

_PAST = lazy(
    r"\b(?:removed|removal|deprecat\w*|renamed|no longer|formerly|previously|obsolete|supersede[sd]|dropped"
    r"|(?<!\bbe )(?<!\bis )(?<!\bare )used to be|replaced (?:by|with)|in favou?r of|legacy|historical\w*"
    r"|existed|[wc]ould have (?:been|preferred|liked|called|named|used)"
    r"|(?:older|earlier|previous|prior|old|past|future) (?:\w+ )?"
    r"(?:versions?|releases?|names?|api|behaviou?r)"
    r"|(?:before|prior to|until|up to) (?:\w+ )?v?\d+\.[\dx]+|version(?:changed|removed)"
    r"|(?:was|were) (?:called|named|known|moved|changed)|has become|pre-\w*-?\d+\.\d+"
    r"|(?:has|have) (?:been )?moved|the old|backwards? compat\w*"
    r"|(?:is|are) now (?:called|named|known|gone)|(?:is|are) gone|any ?more"
    r"|(?:not|n't) (?:yet |been )*(?:implemented|supported|exist)|there is no"
    r"|(?:separate|another|external) (?:repo|repository|project|package|library|crate))(?![\w(`])"
)
# Every match of `_PAST` has one of these. Looking for them first is several times faster.
_CLUES = lazy(
    r"remov|deprecat|renamed|no longer|formerly|previous|obsolete|supersede|dropped|used to be"
    r"|replaced|in favo|legacy|historical|exist|old|earlier|prior|past|future|before|until|up to|version[cr]"
    r"|was |were |become|ould have"
    r"|pre-|moved|compat| now | gone|any ?more|implemented|supported|there is no|separate|another|external"
)
_PAST_TITLE = lazy(
    r"\b(?:change ?log|release notes|what'?s new|breaking|roadmap|the previous\b|upgrad(?:e|ing)"
    r"|(?:switch|com|mov|port)ing from|comparison (?:with|to)|compared (?:with|to)|differences? (?:from|with)"
    r"|changes (?:in|from|since)|migrat(?:e|ing|ion) (?:from|to|guide|notes))"
    r"|^\W*(?:(?:api |version )?(?:changes|history)|migrating|migration|before|old)\W*$"
    r"|^\W*(?:version |release |v)?\d+\.[\dx]+\.[\dx]|^\W*(?:version |release |v)\d+\b"
)
_PAST_COLUMN = lazy(
    r"\b(?:old|previous|former|before|replace(?:ment|d? with)|instead|new (?:name|setting|option|api))\b"
)
_PAST_SAMPLE = lazy(r"(?m)(?:#|//) *(?:before|old|v\d|deprecated|previously)\b|^(?:@@ |--- a/)")
_PROPOSAL = lazy(
    r"(?m)^[-*|:# ]*status[*:|\s\"']+"
    r"(?:draft|proposed|provisional|accepted|implement\w+|superseded|rejected)\b"
    r"|^(?:#|=|title:) *\W?(?:adr|rfc)\W?\d{1,3}\b|^(?:#|=|title:) *\W?(?:design )?proposal\b"
)
_HEAD_CHARS = 600


def is_proposal(content: str) -> bool:
    """Whether a page opens as a design record does, with such a title or with its status."""
    return bool(_PROPOSAL.search(content[:_HEAD_CHARS].lower()))


def is_past(sentence: str) -> bool:
    words = " ".join(sentence.lower().split())
    return bool(_CLUES.search(words) and _PAST.search(words))


def is_past_title(heading: str) -> bool:
    return is_past(heading) or bool(_PAST_TITLE.search(heading.lower()))


def is_past_sample(code: str, language: str) -> bool:
    return language in ("diff", "patch") or bool(_PAST_SAMPLE.search(code.lower()))


def maps_old_names(header: str) -> bool:
    """Whether a table's header sets old names against new. With code in it, it is an entry and no header."""
    return "`" not in header and bool(_PAST_COLUMN.search(header.lower()))
