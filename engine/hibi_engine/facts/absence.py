"""The fact for a name that its owner lacks. The less sure the owner, the more must speak against it."""

import re
from collections.abc import Iterable, Iterator

from ..formats.patterns import lazy
from ..index import Answer, Entity, Kind, Parameter
from ..index import Reason as Openness
from ..model import Span
from .model import Correction, Evidence, Fact, false, in_doubt, unknown
from .neighbours import slip_of
from .project import Project
from .reasons import Reason
from .starts import Sureness
from .surroundings import Setting

# What leaves an owner open only to names that are written somewhere in the project.
_OPENED_HERE = (Openness.RUN_TIME, Openness.DECORATED, Openness.EXTENDED, Openness.SYNTAX_ERROR)
_MOST_FILES = 8  # a word that more files have is taken to be in their code
_COMMENT = lazy(r"\s*(?:#\s|#:|//|/?\*)|.*\s(?:#|//)\s")


def evidence_of(entity: Entity, parameter: Parameter | None = None) -> Evidence:
    if parameter:
        return Evidence(entity.path, parameter.line, f"{entity.symbol}({parameter.name})")
    return Evidence(entity.path, entity.line if entity.symbol else 0, entity.symbol)


def label_of(entity: Entity) -> str:
    """What a reader calls it. A constructor goes by its type's name."""
    if entity.kind == Kind.MODULE or not entity.symbol:
        return entity.name
    return re.sub(r"\.(?:__init__|__new__|constructor)$", "", entity.symbol)


def why_unknown(answer: Answer) -> Reason:
    return Reason.FOREIGN if answer.reason == Openness.FOREIGN else Reason.OPEN


def is_in_source(word: str, project: Project) -> bool:
    """Whether any source file has the word outside its comments. Tests count, since they are run."""
    known, word = project.derive(_words_in_source), word.strip("$") or word
    if word not in known:
        files = project.index.files
        paths = files.with_word(word)
        if not paths or len(paths) > _MOST_FILES:
            known[word] = files.has_word(word)
        else:
            known[word] = any(_has_in_code(path, word, project) for path in paths)
    return known[word]


def _words_in_source(_: Project) -> dict[str, bool]:
    return {}


def _has_in_code(path: str, word: str, project: Project) -> bool:
    content, outline = project.index.files.content(path), project.index.files.outline(path)
    comments = [span for span in (outline.doc, *(one.doc for one in outline.definitions)) if span]
    for match in re.finditer(rf"{re.escape(word)}(?![\w$])", content):
        at = match.start()
        if content[at - 1 : at].isalnum() or content[at - 1 : at] == "_":
            continue
        is_remark = _COMMENT.match(content, max(content.rfind("\n", 0, at) + 1, at - 200), at)
        if not is_remark and not any(start <= at < end for start, end in comments):
            return True
    return False


def near_miss(name: str, known: Iterable[str]) -> str:
    """The name that this is a slip of the keys for. A plural is another word."""
    meant = slip_of(name, known)
    return "" if name.lower().rstrip("s") == meant.lower().rstrip("s") and len(name) != len(meant) else meant


def lacking(
    name: str,
    at: Span,
    message: str,
    evidence: Evidence | None,
    sureness: Sureness,
    known: Iterable[str],
    project: Project,
) -> Fact:
    """`known` are the names that the owner does have."""
    if project.is_probe:
        return false(name, at, message, evidence)
    meant = near_miss(name, known)
    correction = Correction(at, meant) if meant else None
    fact = false(name, at, message, evidence, correction=correction)
    if sureness == Sureness.CERTAIN:
        return fact
    if (sureness == Sureness.LIKELY or meant) and not is_in_source(name, project):
        return fact
    return in_doubt(fact, Reason.NOT_OURS if sureness == Sureness.GUESS else Reason.IN_SOURCE, name)


def unsettled(subject: str, at: Span, answer: Answer, project: Project) -> Fact:
    """For a name that an open owner does not declare. History settles it, if nothing here could add it."""
    name, reason = answer.name, why_unknown(answer)
    if project.is_probe:
        return unknown(subject, at, reason)
    if not answer.owners:
        return unknown(subject, at, reason)
    owner = answer.owners[0]
    is_lazy = answer.reason == Openness.DYNAMIC and owner.kind == Kind.MODULE  # it loads its own names late
    if not (is_lazy or answer.reason in _OPENED_HERE) or _may_be_added(name, project):
        return unknown(subject, at, reason)
    return in_doubt(false(subject, at, f"{label_of(owner)} has no {name}", evidence_of(owner)), reason, name)


def _may_be_added(name: str, project: Project) -> bool:
    """Code that adds a member defines it somewhere, or spells it after a dot, in quotes or as a key."""
    if not is_in_source(name, project):
        return False
    files, word = project.index.files, re.escape(name)
    paths = files.with_word(name)
    if not paths or len(paths) > _MOST_FILES or project.index.named(name):
        return True
    spelled = re.compile(rf"""[."']{word}\b|\b{word} ?[:=]""")
    return any(spelled.search(files.content(path)) for path in paths)


def excused(facts: Iterable[Fact], setting: Setting) -> Iterator[Fact]:
    """The facts of a passage, which may speak of what the project lacks or another package has."""
    for fact in facts:
        if setting.is_contrast and (fact.state == "false" or fact.is_in_doubt):
            yield unknown(fact.subject, fact.at, Reason.COUNTEREXAMPLE)
        elif setting.is_of_add_on and fact.is_in_doubt:
            yield unknown(fact.subject, fact.at, Reason.FOREIGN)
        else:
            yield fact
