import random
import shutil

import pytest

from hibi_git.history.states import state_of
from hibi_git.workspace import Workspace
from tests.standing.exact import exact_standings
from tests.world import DOC, RETRY

DAY = 86_400


def states(result, claim=0):
    turns = result["claims"][claim]["states"]
    return {
        point["commit"]: [turn["state"] for turn in turns if turn["point"] <= number][-1]
        for number, point in enumerate(result["points"])
    }


@pytest.mark.parametrize("seed", range(4))
def test_every_state_in_a_random_history_is_the_checkers(large, seed):
    rng, claims = random.Random(seed), [large.claim, large.record("time out after", "client.py::step_9")]
    swaps = [
        ("attempts = 5\n", "attempts = 50\n"),
        ("backoff = 3\n", "backoff = 4  # slower\n"),
        ("value + 9\n", "value - 9\n"),
        ("value + 30\n", "value * 30\n"),
        ("class Client:", "class Session:"),
        ("retries 5 times", "retries 7 times"),
    ]
    branches = ["main"]
    for step in range(26):
        roll = rng.random()
        if roll < 0.12:
            branches.append(f"side{step}")
            large.git("switch", "-qc", branches[-1])
        elif roll < 0.25:
            large.git("switch", "-q", rng.choice(branches))
        elif roll < 0.4:
            large.git("merge", "-q", "-X", rng.choice(("ours", "theirs")), rng.choice(branches))
        elif roll < 0.5:
            command = rng.choice((["reanchor", "--force"], ["reanchor", "--force"], ["retire"]))
            large.run("hibi", *command, rng.choice(claims))
        else:
            old, new = rng.choice(swaps)
            name = "README.md" if "retries" in old else "client.py"
            text = large.read(name)
            large.commit({name: text.replace(old, new) if old in text else text.replace(new, old)})
    large.git("switch", "-q", "main")
    for branch in branches:
        large.git("merge", "-q", "-X", "theirs", branch)

    result = large.hibi("history", "--by", "commit")
    assert len(result["points"]) == int(large.git("rev-list", "--count", "HEAD"))
    workspace, commits = Workspace(large.path), [point["commit"] for point in result["points"]]
    for number, series in enumerate(result["claims"]):
        claim = workspace.ledger().claim(series["assertionId"])
        exact = exact_standings(workspace, claim.id, commits)
        assert states(result, number) == {commit: state_of(claim, exact[commit], 0) for commit in commits}
    running = {one["assertionId"]: one["brokenBy"] for one in result["spells"] if not one["until"]}
    assert running == {
        one["assertionId"]: one["brokenBy"] for one in large.check()["verdicts"] if one["gates"]
    }


@pytest.mark.parametrize("then", ["nothing", "an edit inside the span"])
def test_a_change_far_from_the_span_is_blamed(large, edit, then):
    edit(large, "value + 3\n", "value + 33\n")
    split = edit(large, "    def open", "\nclass Base:\n    def open")
    edit(large, "value + 4\n", "value + 44\n")
    if then != "nothing":
        edit(large, "pause = 2", "pause = 4")
    assert [one["commit"] for one in large.hibi("history")["breakers"]] == [split]


def test_a_member_that_returns_with_its_owner_is_a_repair(repo):
    members = "".join(f"  other{number}?: number;\n" for number in range(120)) + "  retries?: Limit;\n"
    interface = f"export interface Options {{\n{members}}}\n"
    nameless = f"export let other: Pick<{{\n{members}}}> & Base;\n"
    repo.commit({"o.ts": interface})
    claim = repo.record(code="o.ts::Options.retries#exists")
    first, back, again = (repo.commit({"o.ts": text}) for text in (nameless, interface, nameless))
    entries = repo.hibi("log", claim)["entries"]
    turns = [(one["commit"], one["turn"]) for one in entries if one.get("turn")]
    assert turns == [(again, "broke"), (back, "repaired"), (first, "broke")]
    assert {one["brokenBy"] for one in repo.hibi("history")["spells"]} == {first, again}


def test_a_move_in_two_commits_is_a_break_and_a_repair(large):
    whole = large.read("client.py")
    cut = whole.index("class Client")
    gone = large.commit({"client.py": whole[:cut]})
    back = large.commit({"session.py": whole[cut:]})
    large.commit({"other.txt": "other"})
    (spell,) = large.hibi("history")["spells"]
    assert (spell["brokenBy"], spell["repairedBy"]) == (gone, back)


def test_only_versions_that_touch_the_span_are_graded(large, edit, monkeypatch):
    from hibi_git.commands.history import Options, history

    for number in range(12):
        edit(large, f"value + {number}\n", f"value - {number}\n")
    edit(large, "attempts = 5", "attempts = 50")
    for number in range(12):
        edit(large, f"limit = {10 + number}", f"limit = {11 + number}")
    monkeypatch.chdir(large.path)
    project = Workspace(large.path)
    assert history(project, Options()).points[-1].stale == 1
    assert len(project.snapshots._texts) > 20 and len(project.grader._memo._used) == 3


@pytest.fixture
def year(repo, claim):
    """Stale for 10 days, for 30 days, and then for good."""
    repo.marks = []
    for days, value in ((20, 50), (10, 5), (40, 6), (30, 5), (100, 7), (50, 8)):
        repo.world.clock += days * DAY - 180
        repo.marks.append(repo.commit({"retry.py": RETRY.replace("= 5", f"= {value}")}))
    return repo


def test_time_to_repair(year):
    result = year.hibi("history", "main")
    assert [(one["seconds"] // DAY, one["brokenBy"]) for one in result["spells"]] == [
        (50, year.marks[4]),
        (30, year.marks[2]),
        (10, year.marks[0]),
    ]
    assert (result["repairs"], result["medianRepairSeconds"]) == (2, 20 * DAY)
    assert "20 days median time to repair" in year.text("history")


def test_ranges_and_steps(year):
    def stale(*arguments):
        return [(point["label"], point["stale"]) for point in year.hibi("history", *arguments)["points"]]

    year.git("tag", "v1", year.marks[1])
    year.git("tag", "-am", "Second", "v2", year.marks[2])
    assert stale("--by", "tag") == [("v1", 0), ("v2", 1)]
    assert [count for _, count in stale("v2..")] == [0, 1, 1]
    assert stale("v2", "--by", "month") == [("2023-11", 0), ("2023-12", 0), ("2024-01", 1)]
    assert stale("v1", "--by", "week")[-3:] == [("2023-W48", 0), ("2023-W49", 1), ("2023-W50", 0)]
    assert len(stale("--since-date", "2024-02-01")) == 3
    assert year.hibi("history", "v2..")["repairs"] == 1
    assert [one["commit"] for one in year.hibi("history", "v2..")["breakers"]] == [year.marks[4]]


def test_a_ttl_is_judged_by_commit_time(repo):
    repo.record("retries 5 times", "retry.py::MAX_RETRIES", "--ttl", "2023-12-01")
    early = repo.commit()
    repo.world.clock += 60 * DAY
    late = repo.commit()
    result = repo.hibi("history")
    assert [states(result)[commit] for commit in (early, late)] == ["holding", "stale"]
    assert result["breakers"] == [] and "expired" in repo.text("history")
    assert repo.hibi("blame", "README.md", "--ref", early)["claims"][0]["state"] == "holding"


def test_doc_and_path_choose_claims(repo, claim):
    repo.commit({"docs/guide.md": DOC, "lib/wait.py": RETRY})
    other = repo.record(code="lib/wait.py::pause", doc="docs/guide.md")
    repo.git("mv", "docs", "manual")
    repo.commit()

    def chosen(*arguments):
        return [one["assertionId"] for one in repo.hibi("history", *arguments)["claims"]]

    assert chosen("--doc", "manual") == chosen("--doc", "docs") == chosen("--path", "lib") == [other]
    assert chosen("--path", "retry.py") == [claim]
    assert chosen("--doc", "retry.py") == []
    assert [one["path"] for one in repo.hibi("history")["documents"]] == ["README.md", "manual/guide.md"]


def test_the_cache_changes_nothing(year, claim):
    first = year.hibi("history", "main")
    assert year.hibi("history", "main") == first
    year.hibi("reanchor", claim, "--force")
    second = year.hibi("history", "main")
    assert second["points"][-1]["holding"] == 1
    shutil.rmtree(year.path / ".git" / "hibi" / "cache")
    assert year.hibi("history", "main") == second


def test_an_empty_ledger_and_a_bare_repository(world, repo):
    repo.hibi("init")
    assert "no claims" in repo.text("history", "--svg", "empty.svg") + repo.text("history")
    claim = repo.record()
    bare = world.clone(repo, "bare.git", "--mirror")
    assert bare.hibi("history")["name"] == "bare"
    assert (
        bare.hibi("log", claim)["state"] == bare.hibi("blame", "README.md")["claims"][0]["state"] == "holding"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("history", "nowhere"), "unknown revision: nowhere"),
        (("history", "main...main"), "is not a range"),
        (("history", "main..main"), "no commits in main..main"),
        (("history", "--since-date", "soon"), "soon is not a date"),
        (("history", "--by", "tag"), "has a tag"),
        (("history", "--doc", "typo.md"), "typo.md is not in"),
        (("history", "--svg", "no/folder.svg"), "cannot write no/folder.svg"),
        (("history", "--svg", "same", "--html", "./same"), "both name"),
        (("blame", "typo.md"), "typo.md is not a file"),
        (("log", "asrt_zz"), "no claim matches"),
    ],
)
def test_bad_input(repo, claim, arguments, message):
    assert message in repo.error(*arguments)
