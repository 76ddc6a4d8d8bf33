"""Whether an edit to a few words mends their spelling, rewords them, or makes them say something else."""

import re

from ..diff import hunks
from ..formats.inline import UNSPACED
from ..formats.patterns import lazy

_WORD = lazy(rf"[{UNSPACED}]|\d++(?:\.\d++)*+|[^\W{UNSPACED}]++(?:'t)?|[<>≤≥%$✓✔✗✘❌✅]")
_NEGATIONS = frozenset(
    re.split(" ", "not no never non none neither nor cannot without except nicht kein 不 未 非")
)
# Words that say whether what follows is there to be used.
_STATUSES = frozenset(
    re.split(
        " ",
        "deprecated removed dropped obsolete legacy planned future todo upcoming experimental unstable"
        " unsupported disabled enabled optional required forbidden allowed ignored excluded missing avoid",
    )
)
_PREFIXES = ("un", "in", "non", "dis")
# Words that come and go as a lead-in is reworded, or as its list grows.
_FILLERS = frozenset(
    re.split(
        " ",
        "a an the this that these those following follows below here there it its they them we you our your"
        " is are be as of to in for with by and can may will has have currently also now some several few"
        " such like example examples instance e g i list include includes including two three four five six"
        " seven eight nine ten",
    )
)
# Subjects that exclude one another. Spellings of one subject are joined by a slash.
_RIVALS = (
    "linux/ubuntu/debian/unix/posix windows macos/mac/osx android ios freebsd",
    "python javascript/typescript/node/js java rust ruby php",
    "postgres/postgresql mysql/mariadb sqlite",
    "chrome/chromium firefox safari",
    "client/clients server/servers",
    "request/requests response/responses",
    "input/inputs output/outputs",
    "development/dev staging production/prod",
    "pros/advantages cons/disadvantages",
    "free pro/enterprise/paid",
    "public private",
)
_NUMBERED_PARTS = ("step", "section", "chapter", "part", "table", "figure", "example", "exercise")
_LABEL_WORDS = 3
_MOST_WORDS = 50


def is_same(old: str, new: str) -> bool:
    """Whether the two differ at most in case, punctuation and slips of the keys."""
    before, after = _words(old), _words(new)
    if "".join(before) == "".join(after) and not any(map(str.isdigit, old)):
        return True
    return len(before) == len(after) and all(map(_is_slip, before, after))


def is_reversed(old: str, new: str) -> bool:
    """Whether one of the two has a negation, or a word such as "deprecated", that the other lacks."""
    before, after = _words(old), _words(new)
    if sum(map(_is_negation, before)) != sum(map(_is_negation, after)):
        return True
    lost, gained = sorted({*before} - {*after})[:_MOST_WORDS], sorted({*after} - {*before})[:_MOST_WORDS]
    gone = [word for word in lost if not any(_is_slip(word, other) for other in gained)]
    come = [word for word in gained if not any(_is_slip(word, other) for other in lost)]
    if "unreleased" in gone:  # a changelog's section has been given its date
        return False
    return not _STATUSES.isdisjoint(gone + come) or any(
        one == prefix + other or other == prefix + one
        for one in gone
        for other in come
        for prefix in _PREFIXES
    )


def is_about_another_thing(old: str, new: str) -> bool:
    """Whether a label has other words, or a sentence has one or all replaced, or an "only" put in."""
    before, after = ([word for word in _words(text) if word not in _FILLERS] for text in (old, new))
    edits = [
        (was, now)
        for was, now in ((before[a:b], after[c:d]) for a, b, c, d in hunks(before, after))
        if not is_same(" ".join(was), " ".join(now))
    ]
    if max(len(_words(old)), len(_words(new))) <= _LABEL_WORDS:
        return bool(before and edits)
    if len(edits) == 1:
        was, now = edits[0]
        if len(was) == len(now) == 1 or (not (was and now) and "only" in was + now):
            return True
    return bool(before and after and edits) and set(before).isdisjoint(after)


def names_a_rival(old: str, new: str) -> bool:
    """Whether a heading has swapped its subject: "Linux" for "Windows", or "Python 3.8" for "Python 3.12"."""
    before, after = _words(old), _words(new)
    for rivals in _RIVALS:
        subjects = [set(subject.split("/")) for subject in rivals.split()]
        was, now = ([one for one in subjects if one.intersection(words)] for words in (before, after))
        if was and now and not any(one in now for one in was):
            return True
    if len(before) != len(after):
        return False
    edits = [at for at in range(len(before)) if before[at] != after[at]]
    if len(edits) != 1 or not edits[0] or before[edits[0] - 1] in _NUMBERED_PARTS:
        return False
    return all("." in words[edits[0]] for words in (before, after))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _is_negation(word: str) -> bool:
    return word in _NEGATIONS or word.endswith("n't")


def _is_slip(old: str, new: str) -> bool:
    """Whether one word is the other, or misspells it. Not so "sync" and "async", or "min" and "max"."""
    if old == new:
        return True
    if not (old.isalpha() and new.isalpha()) or abs(len(old) - len(new)) > 2:
        return False
    from rapidfuzz.distance import OSA

    distance, longest = OSA.distance(old, new), max(len(old), len(new))
    if distance == 1:
        return (longest >= 3 and sorted(old) == sorted(new)) or (longest >= 4 and old[0] == new[0])
    return distance == 2 and longest >= 8 and old[:3] == new[:3]
