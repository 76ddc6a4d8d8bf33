"""Narrower anchors, as `record` and `reanchor` offer them."""

from tests.review.sample import CLIENT, GUIDE, gating, paste, verdicts

RECORD = "record", "--doc", "guide.md", "--doc-quote", "by default", "--code", "client.py::send"


def rework(repo, times):
    for number in range(times):
        repo.commit({"client.py": CLIENT.replace("connect(", f"connect_{number}(")})


def test_record_offers_with_the_cost_of_each_and_does_not_narrow(repo):
    repo.commit({"guide.md": GUIDE, "client.py": CLIENT.replace("30", "10")})
    repo.commit({"client.py": CLIENT.replace("30", "20")}, "More than a year ago")
    repo.world.clock += 400 * 86_400
    rework(repo, 3)  # the first also changes the timeout
    repo.commit({"client.py": "# A comment.\n" + repo.read("client.py").replace('"', "'")})
    assert "would have gated 3 times in the last year; this one, once" in repo.text(*RECORD, "--dry-run")
    result = repo.hibi(*RECORD, "--verified")
    (offer,) = result["offers"]
    assert offer["cost"] == {"since": None, "wide": 3, "narrow": 1}
    assert result["results"][0]["sides"][1]["symbol"] == "send"
    paste(repo, offer["command"])
    rework(repo, 1)
    assert (repo.verdict()["gates"], repo.verdict()["trust"]) == (False, "verified")
    repo.edit("client.py", "30", "31")
    assert repo.state() == "gates"


def test_the_offer_can_be_pasted_on_a_branch(repo):
    repo.commit({"guide.md": GUIDE, "client.py": CLIENT})
    repo.git("checkout", "-qb", "topic")
    paste(repo, repo.hibi(*RECORD)["offers"][0]["command"])
    rework(repo, 1)
    assert repo.state() == "holds"


def test_a_clone_with_little_history_says_so_and_fetches_none(world, repo):
    repo.commit({"guide.md": GUIDE})
    rework(repo, 5)
    shallow = world.clone(repo, "shallow", "--depth=3")
    assert shallow.hibi(*RECORD)["offers"][0]["cost"] == {"since": "2023-11-14", "wide": 2, "narrow": 0}
    partial = world.clone(repo, "partial", "--filter=blob:none")
    objects = partial.git("rev-list", "--objects", "--missing=print", "HEAD")
    assert "cost" not in partial.hibi(*RECORD)["offers"][0]
    assert partial.git("rev-list", "--objects", "--missing=print", "HEAD") == objects


def test_recording_again_with_narrow_narrows_the_same_claim_once(repo, claims):
    outcomes = [repo.hibi(*RECORD, "--narrow") for _ in range(2)]
    assert [(one["claimId"], one["outcome"]) for one in outcomes] == [
        (claims["timeout"], "reanchored"),
        (claims["timeout"], "unchanged"),
    ]
    rework(repo, 1)
    assert gating(repo) == {claims["proxies"], claims["large"]}
    assert verdicts(repo)[claims["timeout"]]["trust"] == "verified"


def test_it_is_offered_again_when_the_same_sentence_keeps_being_reanchored(repo, claims):
    offers = []
    for name in ("dial", "ring"):
        repo.commit({"client.py": CLIENT.replace("connect(", f"{name}(")})
        offers.append([one["reanchors"] for one in repo.hibi("reanchor", claims["large"]).get("offers", ())])
    assert offers == [[], [2]]


def test_narrow_says_when_there_is_nothing_to_narrow(repo, claim):
    assert "no narrower anchor" in repo.error("reanchor", claim, "--narrow")
    assert "chooses the code" in repo.error("reanchor", claim, "--narrow", "--code", "retry.py::pause")
