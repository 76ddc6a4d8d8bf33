import pytest

from tests.review.sample import CLIENT, GUIDE, gating, verdicts
from tests.review.terminal import Terminal
from tests.world import DOC


@pytest.fixture
def refactored(repo, claims):
    repo.edit("client.py", "connect(", "dial(")
    repo.commit(message="Dial instead")
    return claims


def test_a_change_is_shown_once_with_all_its_sentences_and_trust_is_kept(repo, refactored):
    with Terminal(repo) as terminal:
        first = terminal.until()
        assert all(words in first for words in ("go through", "oversized", "by default", "Dial instead"))
        terminal.press("y")
        assert "Nothing left to review" in terminal.finish("a")
    assert terminal.text.count("+     connection = dial(") == 1
    assert b"\x1b[1;7;32mdial" in terminal.raw
    assert {(one["gates"], one["trust"]) for one in verdicts(repo).values()} == {(False, "verified")}
    assert repo.hibi("show", refactored["large"])["events"][0]["terms"]["ref"].startswith("review at ")


@pytest.mark.parametrize(("key", "status"), [("q", 0), ("\x03", 130), ("\x04", 0)])
def test_leaving_keeps_what_was_decided_and_restores_the_terminal(repo, refactored, key, status):
    import termios

    with Terminal(repo) as terminal:
        terminal.until()
        terminal.press("y")
        while termios.tcgetattr(terminal.slave)[3] & termios.ICANON:
            assert terminal.process.poll() is None
        assert "2 claims left" in terminal.finish(key, status)
        assert termios.tcgetattr(terminal.slave)[3] & termios.ECHO
    assert gating(repo) == {refactored["large"], refactored["timeout"]}


def test_retire_skip_narrow_and_undo(repo, refactored):
    with Terminal(repo) as terminal:
        terminal.until()
        terminal.press("\x1b[Dzr")  # an arrow and a stray letter are no answers
        assert repo.check()["summary"]["retired"] == 1
        assert "go through a proxy" in terminal.press("u")
        assert gating(repo) == set(refactored.values())
        terminal.press("n")
        terminal.press("s")
        assert "1 narrowed, 1 skipped, 1 retired" in terminal.finish("r")
    repo.edit("client.py", "dial(", "ring(")
    assert gating(repo) == {refactored["large"]}


def test_the_likeliest_comes_first_and_all_true_leaves_it_out(repo, claims):
    repo.edit("client.py", "timeout=30", "timeout=60")
    repo.edit("client.py", "TooLarge", "Refused")
    with Terminal(repo) as terminal:
        assert "? 1/3 guide.md:5" in terminal.until()
        terminal.press("a", "goes back")
        assert "quotes the old value: 30" in terminal.press("t")
        terminal.finish("q")
    assert gating(repo) == {claims["timeout"]}


def test_still_true_asks_again_of_a_sentence_that_quotes_the_old_value(repo, claim):
    repo.edit("retry.py", "5", "6")
    with Terminal(repo) as terminal:
        terminal.until()
        assert "says 5, but MAX_RETRIES is now 6" in terminal.press("y", "goes back")
        terminal.press("y")  # a key that is held down does not get through
        assert gating(repo) == {claim}
        terminal.press("y", "goes back")
        terminal.finish("t")
    assert not gating(repo)


def test_a_fix_is_one_key_and_undo_restores_the_file(repo, claims):
    saved = b"\xef\xbb\xbf" + GUIDE.replace("\n", "\r\n").encode()
    repo.commit({"guide.md": saved, "client.py": CLIENT.replace("30", "60")})
    with Terminal(repo) as terminal:
        assert "+ The `timeout` is 60 seconds" in terminal.until()
        terminal.press("f")
        assert (repo.path / "guide.md").read_bytes() == saved.replace(b"30", b"60")
        assert claims["timeout"] not in gating(repo)
        terminal.press("u")
        terminal.finish("q")
    assert (repo.path / "guide.md").read_bytes() == saved
    assert claims["timeout"] in gating(repo)


def test_an_edit_is_attested_from_any_folder(repo, claim, editor):
    repo.commit({"retry.py": "MAX_RETRIES = forever()\n", "sub/keep": ""})
    with Terminal(repo, cwd="sub", EDITOR=editor("5 times", "for ever")) as terminal:
        terminal.until()
        assert "1 edited" in terminal.finish("e")
    assert (repo.verdict()["gates"], repo.verdict()["text"]) == (False, "The client retries for ever.")


@pytest.mark.parametrize(
    ("edit", "message"), [(("", ""), "retries 5"), (("5", "6", 1), "status 1"), (None, "was not found")]
)
def test_an_edit_that_does_not_happen_attests_nothing(repo, claim, editor, edit, message):
    repo.edit("retry.py", "5", "6")
    with Terminal(repo, EDITOR=editor(*edit) if edit else "no-such-editor") as terminal:
        terminal.until()
        assert message in terminal.press("e")
        terminal.finish("q")
    assert repo.state() == "gates"


def test_an_edit_that_unsettles_another_claim_brings_it_up(repo, claim, editor):
    repo.record("gives up after that", "retry.py::pause")
    repo.edit("retry.py", "5", "6")
    with Terminal(repo, EDITOR=editor("5 times. It gives up", "6 times. It quits")) as terminal:
        terminal.until()
        assert "+ It quits after that." in terminal.press("e")
        terminal.finish("y")
    assert not gating(repo)


def test_a_moved_and_rewritten_sentence_is_offered_before_retire(repo, claim):
    new = "A failed client call is given 5 retries."
    notes = "# Changes\n\nThe client retries 3 times.\n"
    repo.commit({"README.md": "# Client\n", "docs/errors.md": f"# Errors\n\n{new}\n", "CHANGELOG.md": notes})
    with Terminal(repo) as terminal:
        screen = terminal.until()
        assert screen.index(new) < screen.index("retire") and "CHANGELOG" not in screen
        terminal.finish("1")
    assert (repo.verdict()["gates"], repo.verdict()["text"]) == (False, new)


def test_a_renamed_parameter_is_chosen_and_then_corrected_in_the_sentence(repo, claims):
    repo.hibi("reanchor", *claims.values(), "--narrow")
    repo.edit("client.py", "proxies", "proxy")
    with Terminal(repo) as terminal:
        screen = terminal.until()
        assert "1 client.py:1  send(proxy)" in screen and "still true" not in screen
        assert "+ Pass `proxy` to go" in terminal.press("1")
        terminal.finish("f")
    assert not gating(repo) and "Pass `proxy` to" in repo.read("guide.md")


def test_pointing_elsewhere_survives_a_typing_mistake(repo, claim):
    repo.commit({"retry.py": "MAX_RETRIES = load()\n", "settings.py": "ATTEMPTS = 5\n"})
    with Terminal(repo) as terminal:
        terminal.until()
        terminal.press("p", "goes back): ")
        assert "Did you mean ATTEMPTS" in terminal.press("settings.py::ATEMPTS\n")
        terminal.press("p", "goes back): ")
        assert "+ ATTEMPTS = 5" in terminal.press("settings.py::ATTEMPTS\n")
        terminal.finish("y")
    assert repo.verdict()["locations"]["code"] == [{"file": "settings.py", "line": 1}]


def test_an_answer_attests_what_was_shown(repo, claim):
    repo.edit("retry.py", "5", "2 + 3")
    with Terminal(repo) as terminal:
        terminal.until()
        repo.edit("retry.py", "2 + 3", "0")
        assert "1 claim left" in terminal.finish("y")
    repo.edit("retry.py", "= 0", "= 2 + 3")
    assert repo.state() == "holds"


def test_an_answer_that_reaches_every_branch_is_asked_about(repo, claim):
    repo.commit({"retry.py": "MAX_RETRIES = load()\n"})
    repo.git("checkout", "-qb", "topic")
    with Terminal(repo) as terminal:
        terminal.until()
        assert "every branch" in terminal.press("r", "go back")
        terminal.press("n")
        assert repo.state() == "gates"
        terminal.finish("ry")
    assert repo.state() == "retired"


def test_an_expired_claim_is_renewed(repo):
    repo.record("retries 5 times", "retry.py::MAX_RETRIES", "--ttl", "2020-01-01")
    with Terminal(repo) as terminal:
        assert "due for review by 2020-01-01" in terminal.until()
        terminal.finish("y")
    assert repo.state() == "holds"


def test_text_from_files_cannot_drive_the_terminal(repo):
    repo.commit({"README.md": DOC.replace("times", "times \x1b]0;title\x07 [bold]loudly[/bold]")})
    repo.record()
    repo.edit("retry.py", "5", '"\x1b[2J"')
    with Terminal(repo) as terminal:
        assert "[bold]loudly[/bold]" in terminal.until()
        terminal.finish("q")
    assert b"\x1b]" not in terminal.raw and b"\x1b[2J" not in terminal.raw


def test_a_sentence_that_is_placed_anew_keeps_its_selector(repo):
    repo.hibi("record", "--doc", "README.md", "--doc-quote", "gives up after", "--selector", '{"kind": "k"}')
    repo.edit("README.md", " It gives up after that.", "")
    repo.commit({"other.md": "In the end there is an error.\n"})
    with Terminal(repo) as terminal:
        terminal.until()
        terminal.press("p", until="goes back")
        terminal.press("other.md:1\n")
        terminal.finish("y")
    assert "no resolver graded the selector kind k" in repo.error("check")
