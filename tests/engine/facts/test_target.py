import pytest

from hibi_engine.facts.kinds.target import KIND
from tests.engine.facts.judged import judged, states


def page(*commands, name="CONTRIBUTING.md"):
    return {name: "```sh\n" + "\n".join(commands) + "\n```\n"}


@pytest.mark.parametrize(
    ("file", "content", "command"),
    [
        ("Makefile", "X := a:b\nall boil: deps\n\techo gone: x\n", "make -j4 {} V=1"),
        ("justfile", "gone := 'x'\n@boil level='1':\n  echo\n", "just {} 2"),
        ("justfile", "alias boil := heat\nheat:\n  echo\n", "just {}"),
        ("Taskfile.yml", "version: 3\ntasks:\n  boil:\n    gone: x\n", "task {}"),
        ("package.json", '{"scripts": {"boil": "x"}}', "npm run {} -- --fast"),
        ("tox.ini", "[testenv:boil2]\n", "uvx tox -e py311-{}2"),
        ("noxfile.py", "@nox.session\ndef boil(session): ...\n", "nox -s {}-3.12"),
    ],
)
def test_each_runner(file, content, command):
    facts = judged(KIND, {file: content} | page(command.format("boil"), command.format("gone")))
    assert [(fact.state, fact.evidence.file) for fact in facts] == [("holds", file), ("false", file)]


@pytest.mark.parametrize(
    ("makefile", "state"),
    [
        ("include more.mk\n", "OPEN"),
        ("%:\n\tx\n", "OPEN"),
        ("boil-%:\n", "holds"),
        ("T = boil-a\n$(T):\n", "holds"),
    ],
)
def test_a_makefile_can_have_targets_that_it_does_not_list(makefile, state):
    assert states(KIND, {"Makefile": makefile} | page("make boil-a")) == {"make boil-a": state}


def test_on_a_page_for_users_only_history_shows_that_it_is_ours():
    files = {"Makefile": "all:\n"} | page("make boil", "make build", name="docs/use.md")
    assert set(states(KIND, files).values()) == {"NOT_OURS"}
    assert states(KIND, files, then={"Makefile": "boil build:\n"}) == {
        "make boil": "false",
        "make build": "NOT_OURS",
    }


def test_another_folder_or_file_is_not_judged_against_this_one():
    facts = judged(
        KIND, {"Makefile": "all:\n"} | page("make -C docs html", "make <target>", "cd lib", "make x")
    )
    assert [(fact.subject, fact.state) for fact in facts] == [("make x", "unknown")]
