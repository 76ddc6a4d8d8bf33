"""Every command gives what the model gives, on random histories. HIBI_SEEDS=500 tries more."""

import os
import shutil

import pytest

from hibi_git.check.checker import Checker
from hibi_git.workspace import Workspace
from tests.standing.exact import exact_standings
from tests.standing.histories import CODE, Team, describe
from tests.standing.model import Rule
from tests.standing.repository import SPANS, Repeated, path
from tests.world import FORMAT

FIRST_SEED = int(os.environ.get("HIBI_FIRST_SEED", 0))
IN_REPORTS = {"holds": "holding", "gates": "stale", "warns": "stale"}


def demands(event):
    names = {SPANS[side.node.symbol] for side in event.code} | ({"ttl"} if event.terms.ttl else set())
    return names | ({"enforced"} if event.terms.enforcement == "enforced" else set())


@pytest.mark.skipif(FORMAT == "reftable", reason="libgit2 makes the commits, and opens no reftable")
@pytest.mark.parametrize("seed", range(FIRST_SEED, int(os.environ.get("HIBI_SEEDS", 4))))
def test_every_command_agrees_with_the_model(world, seed):
    repo = world.init("repo.git", "--bare", "--object-format=sha1")
    history = Repeated(seed, repo)
    team, ids, rng = Team(history), history.ids, history.rng
    while not history.events:
        team = Team(history)
    model, claim, story = Rule(history.events), history.claim, describe(team)
    history.share(history.events)
    repo.git("update-ref", "refs/heads/main", ids[team.unrelated])
    exact = exact_standings(Workspace(repo.path), claim, map(ids.get, history.commits))

    def forget(chance):
        if rng.random() < chance:
            shutil.rmtree(repo.path / "hibi", ignore_errors=True)

    def broken_by(commit):
        return exact[ids[commit]].broken_by or None

    # As the gate asks: with no blame, and whatever the cache has from the questions before.
    for commit in rng.sample(history.commits, len(history.commits)):
        forget(0.3)
        workspace = Workspace(repo.path)
        checker = Checker(workspace, workspace.ledger(), workspace.snapshots.at(ids[commit]), blame=False)
        standing, expected = checker.standing(claim), model.standing(commit)
        where = f"c{history.commits.index(commit)}\n{story}"
        assert (standing.event and standing.event.id) == (expected.event and expected.event.rank), where
        if expected.demands:
            assert demands(checker.in_force(claim)) == expected.demands.keys(), where
            assert checker.verdict(claim).drifted != model.holds(commit), where
        assert (checker.verdict(claim, blame=True).broken_by or None) == broken_by(commit), where
        workspace.save_caches()

    tip, status = team.unrelated, model.status(team.unrelated)
    for commit in (team.main, team.branch, tip):
        forget(0.5)
        assert repo.state("--ref", ids[commit]) == model.status(commit), story

    forget(0.5)
    repo.hibi("history", ids[team.main])
    report = repo.hibi("history", "--by", "commit")
    turns = report["claims"][0]["states"]
    for number, point in enumerate(report["points"]):
        expected = model.status(next(one for one in history.commits if ids[one] == point["commit"]))
        state = [turn["state"] for turn in turns if turn["point"] <= number][-1]
        assert state == IN_REPORTS.get(expected, expected), story
    assert [one["brokenBy"] for one in report["spells"] if not one["until"]] == [
        *filter(None, [broken_by(tip)])
    ]

    forget(0.5)
    log, shown = repo.hibi("log", claim), repo.hibi("show", claim)
    assert log["state"] == IN_REPORTS.get(status, status), story
    assert log["verdict"]["brokenBy"] == shown["verdict"]["brokenBy"] == broken_by(tip), story
    assert repo.hibi("list", "--state", "gating")["count"] == (status == "gates"), story
    if status in IN_REPORTS and tip.has_sentence():
        (blamed,) = repo.hibi("blame", path("doc", tip))["claims"]
        assert (blamed["state"], blamed["brokenBy"]) == (IN_REPORTS[status], broken_by(tip)), story
        assert {SPANS[side["node"]["symbol"]] for side in shown["anchor"]["code"]} == (
            model.standing(tip).demands.keys() & set(CODE)
        )

    # A server gets only the events that have been in force on the trunk, and comes to the same verdict.
    server = world.init("server.git", "--bare", "--object-format=sha1")
    repo.git("push", "-q", server.url, "main")
    repo.hibi("init", "--offline")
    for event in history.events:
        history.git.references.delete(f"refs/hibi/remotes/{event.rank}/hibi")
    repo.hibi("sync", server.url)
    if status in IN_REPORTS:
        assert server.state() == status, story
