"""The commits whose code a passage's author may have been looking at."""

from collections.abc import Iterator

from hibi_engine.scan.intent import speaks_of_others
from hibi_engine.scan.judging import homes
from hibi_engine.scan.mentions import Mention
from hibi_engine.scan.statements import Statement

from .versions import Versions


def baselines(statement: Statement, mention: Mention, versions: Versions) -> list[str]:
    """Likeliest first. There are none for a passage that is not committed.

    The first is where it got its wording. A name that meant nothing there may have been missed by an
    author who changed the code in the same commit, or who reworded a sentence that was already stale.
    """
    index = versions.index
    text = index.text(statement.doc, index.present.blob(statement.doc))
    start, end = statement.span_of(mention)
    worded = versions.written(
        text.path, text.blob, text.slice((start, end)), mention.written * mention.is_topic
    )
    if not worded or not worded.commit:
        return []
    if mention.is_topic:  # another entry may have said "Defaults to 5." before this one did
        entry = versions.written(text.path, text.blob, text.slice((start - statement.passage.lead, end)), "")
        return [edit.commit for edit in (worded, entry) if edit and edit.commit]
    if mention.lives_on or speaks_of_others(statement, mention):
        return [worded.commit]
    named = versions.written(worded.path, worded.new, mention.readings[0].name, "")
    commits = [index.snapshots.repo.commit(edit.commit) for edit in (worded, named) if edit]
    return list(dict.fromkeys(one for commit in commits for one in (commit.id, *commit.parents[:1])))


def versions_of_owner(mention: Mention, versions: Versions) -> Iterator[str]:
    """For a member that its owner had at another time: docs can be ahead of the code, or behind it."""
    index, name = versions.index, mention.readings[0].name
    for path in () if mention.lives_on else homes(mention, index.now):
        for edit in versions.touching(path, name, fewer=True):
            before, after = (index.file(path, blob).named(name) for blob in (edit.old[0], edit.new))
            if {one.label for one in before} - {one.label for one in after}:
                yield versions.before(edit)
