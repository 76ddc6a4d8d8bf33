"""The rule applied to each commit of a repository, with every match graded and nothing carried."""

from hibi_engine.standing import decide
from hibi_git.standing.timeline import Timeline


def exact_standings(workspace, id, commits):
    """The commits come parents first."""
    ledger, found = workspace.ledger(), {}
    timeline = Timeline(workspace.grader, workspace.snapshots.at(""), ledger.bases)
    for commit in commits:
        parents = {parent: found[parent] for parent in timeline.parents(commit)}
        found[commit] = decide(ledger.claim(id), commit, parents, timeline)
    return found
