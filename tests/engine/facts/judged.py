"""Judge a dictionary of files, with no repository."""

from textwrap import dedent

import msgspec

from hibi_engine.facts.judging import counterpart, proved_false
from hibi_engine.facts.model import Fact, Kind
from hibi_engine.facts.project import Project
from hibi_engine.facts.reading import read_page
from hibi_engine.index import CodeIndex


def project_of(files: dict[str, str]) -> Project:
    return Project(CodeIndex.of({path: dedent(content) for path, content in files.items()}))


def judged(kind: Kind, files: dict[str, str], then: dict[str, str] | None = None) -> list[Fact]:
    """The facts of every file. `then` has the files that differed when the pages were written."""
    project, earlier = project_of(files), project_of(files | then) if then else None
    found = []
    for path in files:
        stored = msgspec.msgpack.encode(list(kind.read(read_page(project.text(path)))))
        for statement in msgspec.msgpack.decode(stored, type=list[kind.statement]):
            for fact in kind.judge(statement, project):
                was = (
                    earlier
                    and fact.is_in_doubt
                    and counterpart(fact, statement, kind.judge(statement, earlier))
                )
                found.append(proved_false(fact, was) if was and was.state == "holds" else fact)
    return found


def states(kind: Kind, files: dict[str, str], then: dict[str, str] | None = None) -> dict[str, str]:
    """For each subject: `holds`, `false`, or the name of the reason why it is unknown."""
    return {
        fact.subject: fact.reason.name if fact.reason else fact.state for fact in judged(kind, files, then)
    }
