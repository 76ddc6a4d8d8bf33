"""The commits whose code a passage's author may have been looking at."""

from collections.abc import Iterator

from hibi_engine.scan.judging import homes
from hibi_engine.scan.mentions import Mention
from hibi_engine.scan.statements import Statement

from .versions import Versions


def baselines(statement: Statement, mention: Mention, versions: Versions) -> list[str]:
    """Likeliest first: where it got its wording, and where its page got the name. None if it is not committed.

    After each comes its parent, for the commit that edited a sentence and the code, and missed a name.
    """
    index = versions.index
    text = index.text(statement.doc, index.present.blob(statement.doc))
    passage = text.slice(statement.span_of(mention))
    is_topic = mention is statement.topic
    name = mention.written if is_topic else mention.readings[0].name
    worded = versions.written(text.path, text.blob, passage, name if is_topic else "")
    if not worded or not worded.commit:
        return []
    named = None if is_topic else versions.written(worded.path, worded.new, name, "")
    commits = [edit.commit for edit in (worded, named) if edit]
    parents = index.snapshots.repo.commit
    return list(dict.fromkeys(one for commit in commits for one in (commit, *parents(commit).parents[:1])))


def versions_of_owner(statement: Statement, mention: Mention, versions: Versions) -> Iterator[str]:
    """For a member that its owner had at another time: docs can be ahead of the code, or behind it."""
    index, name = versions.index, mention.readings[0].name
    for path in sorted(homes(mention, index.now)) if mention is not statement.topic else ():
        for edit in versions.touching(path, name):
            before, after = (index.file(path, blob).named(name) for blob in (edit.old[0], edit.new))
            if {one.label for one in before} - {one.label for one in after}:
                yield (
                    index.snapshots.repo.commit(edit.commit).parents[0]
                    if edit.commit
                    else index.present.commit
                )
