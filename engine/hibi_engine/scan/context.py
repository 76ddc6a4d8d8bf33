"""What a name's surroundings say of it: the definition, heading or function that it probably belongs to."""

import re
from functools import lru_cache

from .mentions import NAME, Mention, Reading, split
from .passages import Passage
from .prose import read

_FIELD = re.compile(
    rf"(?::(?:param|arg|keyword) (?:[^:\n]* )?|@param\s+(?:\{{[^\n]*?\}}\s+)?\[?)"
    rf"[\\*]*(?P<field>{NAME})(?![.\w])"
    rf"|[*`]*(?P<entry>{NAME})[*`]*(?: \([^()\n]*\))?(?: ?: | [-–—] |:\n)"
)
_PARAMETER_WORD = re.compile(
    r"\b(?:param(?:eter)?|arg(?:ument)?|keyword|kwarg|option|take|accept|pass(?:e|ing)?)s?\b", re.I
)
_SECTION = re.compile(r"\W*(?:(?:keyword |other )?arg(?:ument)?s|param(?:eter)?s)\W*$", re.I)
_MAX_OWNERS = 4


def mentions(passage: Passage, doc: str) -> list[Mention]:
    """In order, each with the readings that its surroundings suggest."""
    found = list(read(passage.shown, passage.kind))
    subject = split(passage.subject)
    owners = [Reading("name", parts, home=doc) for parts in (subject, subject[:-1]) if parts]
    owners += [Reading("name", parts) for text in passage.above if (parts := _named_by(text))][:_MAX_OWNERS]
    if (field := _FIELD.match(passage.shown)) and owners:
        group = "field" if field["field"] else "entry"
        if field["field"] or any(_SECTION.match(text) for text in passage.above):
            holder = owners[0]._replace(kind="parameter", parameter=field[group], firm=True)
            found = [one for one in found if one.offset >= field.end(group)]
            found.insert(0, Mention(field.start(group), field[group], (holder,)))
    whole = {one.offset: one for one in found if one.marked}.values()
    named = [
        # A plain word such as `resolve` may be anybody's function.
        one.readings[0]._replace(firm=one.called or not (one.written.isalpha() and one.written.islower()))
        for one in whole
        if one.readings[0].kind in ("name", "member")
    ]
    beside = named[:_MAX_OWNERS] if _PARAMETER_WORD.search(passage.shown) else []
    return [_placed(one, owners, beside, passage) for one in found]


def topic_of(passage: Passage, doc: str) -> Mention | None:
    """What a passage such as "Defaults to 5." is about: the entry, heading or definition over it."""
    if "efault" not in passage.shown:
        return None
    for index, text in enumerate(passage.above[:3]):
        over = passage._replace(shown=text, kind="heading", above=passage.above[index + 1 :])
        if _named_by(text) and (found := mentions(over, doc)):
            return [one for one in found if one.offset == found[0].offset][-1]
    parts = split(passage.subject)
    return Mention(0, parts[-1], (Reading("name", parts, home=doc),)) if parts else None


@lru_cache(maxsize=1024)
def _named_by(text: str) -> tuple[str, ...]:
    """The name that a heading, term or directive is about."""
    if field := _FIELD.match(text):
        return () if _SECTION.match(text) else (field["field"] or field["entry"],)
    first = [one for one in read(text, "heading") if one.readings[0].kind != "path"]
    first = [one for one in first if one.offset == first[0].offset]
    opens = first and (not re.search(r"[a-z] .* [a-z]", text[: first[0].offset]) or text[:2] == "..")
    return first[-1].readings[0].parts if opens else ()


def _placed(mention: Mention, owners: list[Reading], beside: list[Reading], passage: Passage) -> Mention:
    first = mention.readings[0]
    if first.kind not in ("name", "member", "parameter") or len(first.parts) > 1 or first.home:
        return mention
    (name,) = first.parts
    owners, beside = ([owner for owner in some if owner.name != name] for some in (owners, beside))
    if first.kind == "parameter":
        inner = [first._replace(parts=(*owner.parts, name)) for owner in owners]
        return mention._replace(readings=(*inner, *mention.readings))
    # `.next()` or `#next` under a class, or an entry in its list of methods, says whose member it is.
    is_member = first.kind == "member" or (
        mention.called and passage.kind != "sentence" and mention.offset < 4
    )
    readings = [] if mention.called else [one._replace(kind="parameter", parameter=name) for one in beside]
    for owner in owners:
        member = owner._replace(parts=(*owner.parts, name), firm=is_member)
        parameter = owner._replace(kind="parameter", parameter=name)
        if mention.called or first.kind == "member":
            readings.append(member)
        else:
            readings += [member, parameter] if owner.name[0].isupper() and not beside else [parameter, member]
    return mention._replace(readings=(*readings, *mention.readings))
