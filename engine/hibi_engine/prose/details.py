"""What a reader sees of a sentence, though its normal form leaves it out.

That is the address of a remote image, the spaces in a code span, the text of a footnote, the value of a
variable, and the attributes of a tag that a claim is about.
"""

import re
from collections.abc import Iterator

from ..formats import Format
from ..formats.inline import code_inline, code_spans, without_code
from ..formats.patterns import lazy
from ..formats.tags import TAGS, normal_tag
from ..model import About, Change
from ..text import fingerprint
from .normal_form import prose_form, unmargin
from .page import Page, Run, span_of
from .recorded import Recorded

_CODE_TAG = lazy(r"<code>([^<>]++)</code>")
_REMOTE = ("http://", "https://", "//")


def insertions(page: Page, run: Run) -> tuple[tuple[str, str], ...]:
    """The variables and images that the run names and the page defines, each with a fingerprint."""
    if run[0].kind == "code-block":
        return ()
    found = page.document.insertions(span_of(run))
    return tuple((name, fingerprint(value)) for name, value in found.items())


def changed_details(recorded: Recorded, page: Page, run: Run) -> list[Change]:
    """How a run with the recorded form differs from the quote all the same."""
    start, end = span_of(run)
    hints = recorded.side.hints
    for condition in page.block_of(run[0]).conditions if hints.section else ():
        if condition not in hints.conditions:
            return [Change("edit", "", f"it is now under `{condition}`", about=About.PLACE)]
    if all(piece.kind == "code-block" for piece in run):
        block = page.block_of(run[0])
        is_example = hints.is_sentence and block.fence and not block.name
        return [Change("edit", "", "it is now in a code block", about=About.PLACE)] if is_example else []
    if not page.block_of(run[0]).is_shown and _was_shown(recorded, page, run):
        return [Change("edit", "", "it is no longer shown", about=About.PLACE)]
    if page.content[start:end] == recorded.quote.exact and not recorded.side.hints.insertions:
        return []
    old = unmargin(recorded.raw, recorded.format).strip()
    new = unmargin("\n" + page.content[start:end], page.format).strip()
    found = _inserted(recorded, page.document.insertions((start, end)), old, _images(new, page.format))
    found += _respaced(old, new)
    notes = _notes(new, page.format)
    found += (Change("edit", note, "") for note in _notes(old, recorded.format) if note not in notes)
    found += (Change("edit", "", mark) for mark in _stray_marks(page, new) if mark not in old)
    if recorded.side.hints.attributes:
        found += _pairs(_tags(old), _tags(new) or _tags(page.content[_enclosing(page, run) : start]))
    return found


def _was_shown(recorded: Recorded, page: Page, run: Run) -> bool:
    """For a side that does not say: whether it has come here from between other neighbours."""
    if recorded.side.hints.section:
        return not recorded.side.hints.unshown
    now, then = page.quote(span_of(run)), recorded.quote
    was_shown = bool(recorded.run) and recorded.excerpt.block_of(recorded.run[0]).is_shown
    return was_shown and now.prefix != then.prefix and now.suffix != then.suffix


def _inserted(recorded: Recorded, defined: dict[str, str], old: str, addresses: list[str]) -> list[Change]:
    """Changed variables and images. An address may move between its image and a link definition."""
    known = dict(recorded.side.hints.insertions)
    for name, value in defined.items():
        if name in known and known[name] != fingerprint(value):
            return [Change("edit", "", f"{name} now stands for {value}", about=About.PLACE)]
    before = _images(old, recorded.format)
    if not recorded.side.hints.section and old.count("![") > len(before):
        return _pairs([address for address in before if address not in addresses], [])  # the rest are unknown
    after = [
        address for address in addresses if fingerprint(address) not in known.values() or address in before
    ]
    return _pairs(
        [address for address in before if address in after or address not in defined.values()], after
    )


def _pairs(old: list[str], new: list[str]) -> list[Change]:
    """One change for the first of each list that differs."""
    for index in range(max(len(old), len(new))):
        was, now = "".join(old[index : index + 1]), "".join(new[index : index + 1])
        if was != now:
            return [Change("edit", was, now)]
    return []


def _images(text: str, form: Format) -> list[str]:
    if "![" not in text:
        return []
    images = (one for one in form.inlines(text) if one.kind == "image" and not one.name)
    return [image.target for image in images if image.target.startswith(_REMOTE)]


def _respaced(old: str, new: str) -> Iterator[Change]:
    """Code spans that differ only in their spaces. A line may break at any space, or after any sign."""
    spans: dict[str, list[str]] = {}
    for code in reversed(_code(new)):
        spans.setdefault("".join(code.split()), []).append(code)
    for was in _code(old):
        same = spans.get("".join(was.split()))
        now = same.pop() if same else was.strip()
        if was != now and not _is_rewrapped(was, now):
            yield Change("edit", f"`{was}`", f"`{now}`", about=About.SPACING)


def _code(text: str) -> list[str]:
    found = []
    for start, end, ticks in code_spans(text):
        written = text[start + ticks : end - ticks]
        found.append(written if "\n" in written else code_inline(text, start, end, ticks).text)
    return found + _CODE_TAG.findall(text)


def _is_rewrapped(old: str, new: str) -> bool:
    gaps = zip(re.split(r"\S", old), re.split(r"\S", new), strict=True)
    if "\n" in old + new and "|" in old:
        return True  # it wraps in a table's cell, whose padding is not its own
    return all(was == now or "\n" in was + now for was, now in gaps)


def _notes(text: str, form: Format) -> list[str]:
    """The text of the footnotes that are written in place."""
    marks = re.finditer(form.filler, text) if form.filler else ()
    return [prose_form(note, form) for mark in marks if (note := mark.groupdict().get("note"))]


def _stray_marks(page: Page, text: str) -> list[str]:
    """What looks like a footnote's mark, and is shown as written because the page has no such note."""
    marks = re.finditer(page.format.filler, without_code(text)) if page.format.filler else ()
    labels = (mark.groupdict().get("label") for mark in marks)
    return [label for label in labels if label and f"{label}:" not in page.shown]


def _tags(text: str) -> list[str]:
    return [normal_tag(tag) for tag in TAGS.finditer(text) if tag["attributes"]]


def _enclosing(page: Page, run: Run) -> int:
    """Where the tag that holds the run starts, or else the run."""
    parent = page.block_of(run[0]).parent
    return parent.start if parent and parent.kind == "tag" else run[0].start
