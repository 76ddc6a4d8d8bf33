"""What is kept in memory of ancestry agrees with git."""

import random
from itertools import permutations

import pytest

from hibi_git.git import Repository, reach
from hibi_git.git.plumbing import Plumbing
from hibi_git.git.process import Git


@pytest.mark.parametrize("most", [6, 1000])
def test_answers_are_gits_own_with_crossed_merges_and_skewed_clocks(repo, monkeypatch, most):
    rng, commits = random.Random(most), []
    for n in range(12):
        parents = rng.sample(commits[-5:], min(len(commits), 0 if n == 4 else rng.randint(1, 2)))
        options = [word for parent in parents for word in ("-p", parent)]
        date = {"GIT_COMMITTER_DATE": f"{1_700_000_000 + rng.randrange(9999)} +0000"}
        commits.append(repo.git("commit-tree", *options, "-m", str(n), "HEAD^{tree}", env=date))
    pairs = rng.sample(list(permutations(commits, 2)), 50)

    def answers(patience):
        monkeypatch.setattr(reach, "PATIENCE", patience)
        backend = Plumbing(Git(repo.path, {}))
        return [(backend.descends(*pair), backend.merge_base([*pair, commits[4]])) for pair in pairs]

    monkeypatch.setattr(reach, "MOST_COMMITS", most)
    assert answers(patience=0) == answers(patience=1000)


def test_a_refresh_sees_history_that_was_fetched_since(world, repo):
    first, second = repo.git("rev-parse", "HEAD"), repo.commit()
    clone = world.clone(repo, "clone", "--depth=1")
    opened = Repository(clone.path)
    assert opened.merge_base(second, second) == second
    clone.git("fetch", "--unshallow")
    opened.refresh()
    assert opened.descends(second, first)
