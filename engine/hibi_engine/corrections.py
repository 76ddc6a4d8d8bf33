"""Correcting a sentence that quotes an old value, and the rule for when nobody need look at the result.

A correction is certain only if the sentence does nothing but state the value: all of it must fit one of
the few forms below. Whatever else it says, such as a consequence, a choice or the same amount in other
units, may depend on the value. The forms are English, so other languages get proposals.
"""

import re
from typing import NamedTuple

from .model import Span
from .values import (
    MARKED,
    NUMBER_WORDS,
    UNITS,
    Value,
    is_marked,
    numbers_in,
    places,
    plain_number,
    respell,
    without_targets,
)

_VALUE = "\ue000"  # stands for the value in a form
_CODE = "\ue001"  # and this for a name that is set off as code

# English has few words that join, deny, compare or point. Any other word can only name something.
_FUNCTION_WORDS = (
    "a an the this that these those it its they their there we you your i my our he she who whom whose which "
    "what when whenever where while why how whether and or nor but so yet if unless because since as than "
    "then thus hence therefore though although however otherwise else instead also too only just even still "
    "not no never none neither either both all any each every some other another same such more less fewer "
    "most least is are was were be been being has have had do does did can cannot could may might must shall "
    "should will would to of in on at by for from with without into over under above below after before "
    "until between about around per via like except up down off out once twice half double again"
)
# With one of these, a name is that of some other value than today's.
_OTHER_VALUES = "old new previous former original earlier legacy future example recommended suggested typical"
_WORD = rf"(?!(?:{'|'.join(f'{_FUNCTION_WORDS} {_OTHER_VALUES}'.split())})\b(?![-_]))[a-z][a-z_.-]*+(?:'s)?"
_NAME = rf"(?:{_WORD}|{_CODE})"
_THING = rf"(?:(?:the|a|an|each|every|this|its) )?{_NAME}(?: {_NAME}){{0,4}}"
_SUBJECT = rf"(?:{_THING}(?: (?:of|for|per) {_THING}){{0,2}}|it|this)"
_UNIT = rf"(?: ?(?:{'|'.join(UNITS)}|%|px))"
_COUNTED = rf"(?:{_UNIT}|(?: (?![a-z]+ing\b){_WORD}){{0,2}} (?=[a-z-]+s\b){_WORD})"
_BOUND = r"(?:(?:at most|at least|up to|a maximum of|a minimum of) )?"
_BY_DEFAULT = r"(?:,? by default)?"
_VERBS = (
    "retr(?:y|ies)|tr(?:y|ies)|waits?(?: for)?|keeps?|holds?|stores?|allows?|accepts?|uses?|starts?|runs?|"
    "opens?|sends?|returns?|shows?|lasts?(?: for)?|(?:times? out|expires?|gives? up|stops?) after|"
    "(?:polls?|runs?|checks?) every|(?:is|are) (?:limited to|capped at|kept for|cached for|valid for|retried)"
)
_DEFAULT = rf"default(?: value)?(?: ?[:=]| is| to)? {_VALUE}{_COUNTED}?"

# A label says what a setting is, so it is true of any value: "Timeout for scans (in ms)". Other words
# beside a value may say what that value does: "Unlimited", "Waits forever".
_LABEL_NOUNS = (
    "address amount attempt batch body boolean buffer byte cache client connection count database delay "
    "depth directory duration encoding file folder format header height host hostname interval key length "
    "level lifetime limit line log message millisecond mode name number page path percentage period pool "
    "port prefix priority query queue rate read request response retries retry second separator server "
    "size style suffix thread threshold time timeout type url user value version width worker write"
)
_LABEL_NOUN = rf"(?:(?:{'|'.join(_LABEL_NOUNS.split())})s?|{_CODE})"
_EXTREME = "maximum|minimum|max|min|longest|shortest|largest|smallest|initial|total|default"
_AMOUNT_WORD = rf"(?:default|{'|'.join(NUMBER_WORDS)}|an? (?:{'|'.join(UNITS)}))\b"
_LINK = "of|to|for|in|on|at|by|from|with|per|before|after|between|whether"
_DETAIL = rf"(?: (?!{_AMOUNT_WORD})(?:{_LINK}|the|an?|each|this|be|{_WORD}(?<!\.)|{_CODE})){{1,16}}"
_LABEL = (
    rf"(?:(?:the |an? )?(?:(?:{_EXTREME}) )?{_LABEL_NOUN}(?: {_LABEL_NOUN}){{0,2}}(?: (?:{_LINK}){_DETAIL})?"
    rf"|(?:whether|how many|how long|how often){_DETAIL})(?: \(in{_UNIT}\))?"
)
_TYPE = "str|string|int|integer|float|bool|array|list|optional|required"
_CELL = rf" (?:(?:{_TYPE}|{_LABEL}) )?\|"

# Forms that are true of any value.
_SETTINGS = (
    rf"{_DEFAULT}",
    rf"(?:{_CODE}(?::| [-\u2013\u2014]) )?(?:{_LABEL},? )?\({_DEFAULT}\)",
    rf"(?:by default,? )?(?:{_SUBJECT} )?defaults? to {_VALUE}{_COUNTED}?",
    rf"(?:by default,? )?{_SUBJECT} (?:is|are)(?: set to)? {_VALUE}{_COUNTED}?{_BY_DEFAULT}",
    rf"(?:by default,? )?{_SUBJECT} (?:listens|runs) on(?: port)? {_VALUE}{_BY_DEFAULT}",
    rf"{_SUBJECT} has a (?:{_NAME} ){{1,3}}of {_VALUE}{_COUNTED}?{_BY_DEFAULT}",
    rf"\| {_NAME} \|(?>{_CELL})* {_VALUE}{_UNIT}? \|(?>{_CELL})*",
)
# Forms that are true of amounts above one. Zero often means "no limit", and one needs a singular.
_AMOUNTS = (rf"(?:by default,? )?{_SUBJECT} (?:{_VERBS}) {_BOUND}{_VALUE}{_COUNTED}{_BY_DEFAULT}",)
_MINIMUM_VERSION = (
    rf"(?:(?:{_SUBJECT}|you) )?(?:needs?|requires?|supports?|runs on|works with) (?:at least )?"
    rf"{_NAME}(?: version)? (?:>= ?)?v?{_VALUE}(?:\+| (?:or|and) (?:newer|later|higher|above|greater|up))?"
)
_UNIT_JUMP = 100  # a factor that is likelier to be a change of units than of the amount
_LOWER_BOUND = r"(>=\s*|\^|)v?(\d+(?:\.\d+)+)(?:,? ?<=? ?[\d.]+)?"


class Correction(NamedTuple):
    span: Span  # in the sentence
    text: str  # to put there
    certain: bool


def correct(sentence: str, old: Value, new: Value, following: str = "") -> Correction | None:
    """How to make the sentence quote the new value. None unless it quotes the old one exactly once.

    Give the whole sentence, list item or table row, and as `following` the rest of its paragraph. That the
    sentence is about this value, and not another that happens to equal it, is for the caller to know.
    """
    old, new = comparable(old, new)
    spans = places(sentence, old)
    if len(spans) != 1 or old.kind == "list":
        return None
    (span,) = spans
    text = respell(sentence, span, old, new)
    if not text.strip() or not text.isprintable() or text == sentence[span[0] : span[1]]:
        return None
    certain = (
        (old.kind, old.shape) == (new.kind, new.shape)
        and _stays_text(sentence, span, old, text)
        and not _may_be_other_units(sentence, span, old, new)
        and only_states(sentence, span, text)
        and not _refers_back(following, old)
    )
    return Correction(span, text, certain)


def comparable(old: Value, new: Value) -> tuple[Value, Value]:
    """The versions alone, for two lower bounds such as ">=3.9,<4" and ">=3.10". Others as they are."""
    was, now = (re.fullmatch(_LOWER_BOUND, one.literal) for one in (old, new))
    if old.kind == new.kind == "string" and was and now and was[1] == now[1] and was[2] != now[2]:
        return Value(was[2], "string", was[2]), Value(now[2], "string", now[2])
    return old, new


def only_states(sentence: str, span: Span, replacement: str) -> bool:
    """Whether the sentence does nothing but state the value at the span, and would with the replacement."""
    if len(sentence) > 300 or _VALUE in sentence or _CODE in sentence:
        return False
    form, values = _form(sentence, span), (sentence[span[0] : span[1]], replacement)
    if all(re.fullmatch(r"\d+(?:\.\d+)*", one) for one in values) and re.fullmatch(_MINIMUM_VERSION, form):
        return True
    forms: tuple[str, ...] = _SETTINGS
    is_default = re.search(r"\bdefault|^\|", form)
    if not is_default and any(re.fullmatch(r"-[\d.]+|[0.]+|zero", one.lower()) for one in values):
        return False  # "The limit is 0" may mean that there is none
    if all(map(_is_plural, values)):
        forms += _AMOUNTS
    elif re.search(rf"{_VALUE} (?!by default|\|)[a-z]{{3}}", form):
        return False  # "1 seconds"
    return any(re.fullmatch(one, form) for one in forms)


def _form(sentence: str, span: Span) -> str:
    """The sentence in lower case, without markup, and with a sign for the value and for each name."""
    text = without_targets(sentence[: span[0]] + _VALUE + sentence[span[1] :])
    text = re.sub(r"(?::[a-z]+)+:(?=`)", "", text)  # the role of a cross-reference
    text = re.sub(MARKED, _unmarked, text)
    text = re.sub(rf"""["'“]{_VALUE}["'”]""", _VALUE, text)
    text = re.sub(r"^\s*(?:[-+*>]|\d+[.)])\s+|[*\[\]]", "", text)
    text = re.sub(r"\.?\s?\|", " | ", " ".join(text.split()))  # a cell may end like a sentence
    return " ".join(text.lower().replace("\u2019", "'").split()).removesuffix(".")


def _unmarked(mark: re.Match[str]) -> str:
    """Code counts as a name only if it is one: `verify=False` says more."""
    code = "".join(mark.groups("")).strip()
    if re.fullmatch(rf"""["']?{_VALUE}[a-zA-Z]{{0,3}}["']?""", code):
        return code.strip("\"'")
    is_value = code.lower() in ("true", "false", "none", "null", "nil", "undefined")
    return _CODE if not is_value and re.fullmatch(r"[-~$]{0,2}[^\W\d][\w.:-]*(?:\(\))?", code) else mark[0]


def _is_plural(number: str) -> bool:
    if number.isalpha():
        return number.lower() not in ("zero", "one")
    return float(plain_number(number) or 0) > 1


def _may_be_other_units(sentence: str, span: Span, old: Value, new: Value) -> bool:
    """Whether code that names no unit may have gone from seconds to milliseconds, or the like."""
    said = dict(numbers_in(sentence)).get(span)
    if old.kind != "number" or old.unit or not (said and said.unit):
        return False
    least, most = sorted(abs(float(one.literal)) for one in (old, new))
    return bool(places(sentence, new)) or most > _UNIT_JUMP * least


def _stays_text(sentence: str, span: Span, old: Value, text: str) -> bool:
    """Whether the document will show the new text as it is, and a reader take it for one value."""
    if old.kind == "number":
        return bool(re.fullmatch(r"-?[\d,_]+(?:\.\d{1,3})?|0[xob][\da-fA-F]+|[A-Za-z]+", text))
    if old.kind == "string" and not old.literal.strip():
        return False
    if is_marked(sentence, span):
        return not re.search(r"""[<>`*\[\]|&\\{}"']""", text)
    return bool(re.fullmatch(r"[^\W_][\w./-]*(?<![_.])", text))


def _refers_back(following: str, old: Value) -> bool:
    """Whether the text after the sentence goes on about the value: "Default: 0. This turns it off."."""
    goes_on = re.match(
        r"(?i)[\s*_]*(?:\(|(?:this|that|which|so|thus|hence|therefore|meaning|i\.e)\b)", following
    )
    return bool(goes_on or places(following, old))
