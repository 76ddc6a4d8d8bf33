"""A target that a command gives to make, just, task, npm, tox or nox is defined."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from ...index.files import ancestors, folder_of
from ...path_kinds import PathKind, kind_of
from ..audience import is_for_contributors
from ..files import Files
from ..model import Correction, Evidence, Fact, Kind, Statement, false, holds, in_doubt, unknown
from ..neighbours import slip_of
from ..page import Page
from ..project import Project
from ..reasons import Reason
from ..runners import invocations
from ..shell import commands_of
from ..task_runners import BY_PROGRAM, Runner, Targets

# Every project has these, so on a page for users they are the user's.
_USUAL = ("build", "dev", "start", "test", "lint", "install", "clean", "serve", "watch", "docs", "format")


class Target(Statement, frozen=True):
    program: str
    name: str
    is_for_contributors: bool
    is_elsewhere: bool  # its sample has changed folder


def read(page: Page) -> Iterator[Target]:
    for passage, line in page.derive(commands_of):
        for call in invocations(line):
            if not (runner := BY_PROGRAM.get(call.name)):
                continue
            # An unlabelled block may be prose: "make sure that it is installed".
            is_prose = len(call.arguments) > 3 and not passage.language and not line.has_prompt
            for word in () if is_prose else runner.called(call):
                if word.is_literal and re.fullmatch(r"\w[\w:.-]*", word.text):
                    at, is_ours = (word.start, word.end), is_for_contributors(passage, page)
                    yield Target(page.path, at, call.name, word.text, is_ours, line.folder != "")


def judge(target: Target, project: Project) -> Iterator[Fact]:
    runner, files = BY_PROGRAM[target.program], project.derive(Files)
    subject, above = f"{target.program} {target.name}", list(ancestors(target.doc))
    paths = [path for name in runner.files for path in files.by_name.get(name, ())]
    near = sorted((path for path in paths if folder_of(path) in above), key=len, reverse=True)
    others = [path for path in paths if path not in near and kind_of(path) is not PathKind.VENDORED]
    defined = {
        path: project.parsed(path, runner.targets, Targets) or Targets({}, True) for path in near + others
    }
    for path, targets in defined.items():
        if (line := _line_of(target.name, targets, runner)) is not None:
            is_meant = path in near or target.is_for_contributors
            yield (
                holds(subject, target.at, Evidence(path, line))
                if is_meant
                else unknown(subject, target.at, Reason.AMBIGUOUS)
            )
            return
    is_beside = bool(near) and folder_of(near[0]) == folder_of(target.doc) != ""
    if not near or (target.name in _USUAL and not target.is_for_contributors and not is_beside):
        yield unknown(subject, target.at, Reason.NOT_OURS)
    elif any(targets.is_open for targets in defined.values()):
        yield unknown(subject, target.at, Reason.OPEN)
    elif _may_be_a_program(target, near, project):
        yield unknown(subject, target.at, Reason.FOREIGN)
    else:
        meant = slip_of(target.name, defined[near[0]].lines)
        message = f"{near[0]} has no {runner.noun} {target.name}"
        correction = Correction(target.at, meant) if meant else None
        fact = false(subject, target.at, message, Evidence(near[0]), correction=correction)
        is_stand_in = re.search(
            r"foo|my|your|name|target|script|task|command|recipe|env", target.name.lower()
        )
        is_ours = target.is_for_contributors and not target.is_elsewhere and not is_stand_in
        yield fact if is_ours else in_doubt(fact)


def _line_of(name: str, targets: Targets, runner: Runner) -> int | None:
    """Where the file defines it; 0 if no one line does."""
    parts = runner.parts(name)
    if all(part in targets.lines for part in parts):
        return targets.lines[parts[0]] if parts else 0
    patterns = ((re.sub(r"%|\$[({][^(){}]*[)}]", "*", one), line) for one, line in targets.lines.items())
    return next((line for one, line in patterns if one.strip("*") and fnmatchcase(name, one)), None)


def _may_be_a_program(target: Target, manifests: list[str], project: Project) -> bool:
    """Yarn, pnpm and bun also run files, and the programs of dependencies."""
    texts = filter(None, map(project.text, manifests if target.program in ("yarn", "pnpm", "bun") else ()))
    return any(
        "." in target.name or re.search(rf'["/]{re.escape(target.name)}["/]', text.content) for text in texts
    )


KIND = Kind("target", Target, read, judge)
