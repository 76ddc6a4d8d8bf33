"""Following a side into another file, through the real command."""

import shutil

import pytest

from tests.world import DOC

SEND = "def send(url):\n    reply = transport.get(url, attempts=5)\n    return reply.json()\n"
OTHERS = "\n\n".join(f"def step_{number}(state):\n    return state + {number}\n" for number in range(6))
CLIENT = f"{SEND}\n\n{OTHERS}"
EDITED = SEND.replace("5", "7")


def start(world, files=(), code="src/client.py::send"):
    repo = world.init("repo")
    repo.commit({"README.md": DOC, "src/client.py": CLIENT, **dict(files)})
    repo.record(code=code)
    return repo


def outcome(repo):
    """The same with the cache and without."""
    verdict = repo.verdict()
    shutil.rmtree(repo.path / ".git" / "hibi" / "cache")
    assert repo.verdict() == verdict
    return verdict["code"], verdict["locations"]["code"][0]["file"]


GONE = ("orphaned", "src/client.py")
MOVES = {
    "renamed": ({"src/client.py": None, "lib/http.py": CLIENT}, ("moved", "lib/http.py")),
    "renamed and edited": (
        {"src/client.py": None, "lib/http.py": CLIENT.replace(SEND, EDITED)},
        ("changed", "lib/http.py"),
    ),
    "renamed with its definition": (
        {"src/client.py": None, "lib/http.py": CLIENT.replace("send", "fetch")},
        ("changed", "lib/http.py"),
    ),
    "split": ({"src/client.py": OTHERS, "src/sending.py": SEND}, ("moved", "src/sending.py")),
    "split and edited": ({"src/client.py": OTHERS, "src/sending.py": EDITED}, ("changed", "src/sending.py")),
    "split in two copies": ({"src/client.py": OTHERS, "a.py": SEND, "b.py": SEND}, ("ambiguous", "a.py")),
    "renamed and vendored": (
        {"src/client.py": None, "vendor/client.py": CLIENT, "src/sending.py": SEND},
        ("moved", "src/sending.py"),
    ),
    "edited and copied": (
        {"src/client.py": CLIENT.replace(SEND, EDITED), "src/old.py": CLIENT},
        ("changed", "src/client.py"),
    ),
    "only vendored": ({"src/client.py": None, "vendor/client.py": CLIENT}, GONE),
    "only in a test": ({"src/client.py": OTHERS, "tests/test_client.py": SEND}, GONE),
    "only in a benchmark": ({"src/client.py": OTHERS, "benchmarks/old.py": SEND}, GONE),
    **{
        f"only in {folder}/": ({"src/client.py": OTHERS, f"{folder}/x.py": SEND}, GONE)
        for folder in ("example", "samples", "e2e")
    },
    "renamed among many namesakes": (
        {
            f"a{number}/src/client.py" if number < 2 else f"a{number}.py": f"send = {number}\n"
            for number in range(20)
        }
        | {"src/client.py": None, "z/http.py": CLIENT + "\nLIMIT = 1\n"},
        ("moved", "z/http.py"),
    ),
    "split among files of its name": (
        {f"a{number}/client.py": "pass\n" for number in range(20)} | {"src/client.py": OTHERS, "z.py": SEND},
        ("moved", "z.py"),
    ),
    "only in a page": ({"src/client.py": OTHERS, "CHANGES.md": f"```\n{SEND}```\n"}, GONE),
    "only a namesake": ({"src/client.py": OTHERS, "mail.py": "def send(to, body):\n    smtp(to)\n"}, GONE),
}


@pytest.mark.parametrize("files, expected", MOVES.values(), ids=MOVES)
def test_move(world, files, expected):
    repo = start(world)
    repo.write(files)
    assert repo.verdict()["code"] == expected[0]
    repo.commit()
    assert outcome(repo) == expected


TWIN = f"import anyio\n\n\n{SEND}"
BESIDE_A_TWIN = {
    "deleted": ({"src/client.py": OTHERS}, GONE),
    "deleted, twin's file edited": ({"src/client.py": OTHERS, "src/aio.py": TWIN + "\nLIMIT = 1\n"}, GONE),
    "deleted, twin's file renamed": ({"src/client.py": None, "src/aio.py": None, "src/new.py": TWIN}, GONE),
    "deleted, twin split off": ({"src/client.py": OTHERS, "src/aio.py": "", "src/new.py": TWIN}, GONE),
    "both renamed": (
        {"src/client.py": None, "src/aio.py": None, "lib/a.py": TWIN, "lib/b.py": CLIENT + "\nLIMIT = 1\n"},
        ("moved", "lib/b.py"),
    ),
    "split, twin stays": ({"src/client.py": OTHERS, "src/new.py": SEND}, ("moved", "src/new.py")),
}


@pytest.mark.parametrize("files, expected", BESIDE_A_TWIN.values(), ids=BESIDE_A_TWIN)
def test_twin_in_another_file(world, files, expected):
    repo = start(world, {"src/aio.py": TWIN})
    repo.commit(files)
    assert outcome(repo) == expected


@pytest.mark.parametrize("home", ["src/aio.py", "src/new.py"])
def test_twin_that_was_not_yet_committed(repo, home):
    repo.commit({"src/client.py": CLIENT})
    repo.write({"src/aio.py": TWIN})
    repo.record(code="src/client.py::send")
    repo.commit()
    repo.commit({"src/client.py": OTHERS, "src/aio.py": None} | {home: TWIN})
    assert outcome(repo) == GONE


def test_a_side_is_followed_from_commit_to_commit(world):
    repo = start(world)
    for files, expected in [
        ({"src/client.py": None, "lib/client.py": CLIENT}, ("moved", "lib/client.py")),
        ({"lib/client.py": OTHERS, "lib/sending.py": SEND}, ("moved", "lib/sending.py")),
        ({"lib/sending.py": EDITED}, ("changed", "lib/sending.py")),
        ({"lib/sending.py": None}, GONE),
        ({"src/client.py": CLIENT}, ("unchanged", "src/client.py")),
    ]:
        repo.commit(files)
        assert outcome(repo) == expected


@pytest.mark.parametrize("addition", ["", "\nLIMIT = 1\n"], ids=["as they are", "edited"])
def test_many_identical_files_move_together(world, addition):
    names = [f"plugin{number}/main.py" for number in range(50)]
    repo = start(world, {f"old/{name}": CLIENT for name in names}, "old/plugin7/main.py::send")
    repo.commit(
        {f"old/{name}": None for name in names} | {f"new/{name}": CLIENT + addition for name in names}
    )
    assert outcome(repo) == ("moved", "new/plugin7/main.py")
    repo.commit({"new/plugin7/main.py": None})
    assert outcome(repo)[0] == "orphaned"


@pytest.mark.parametrize("old, new", [("bin/tool", "bin/tool.py"), ("tool.py", "bin/tool"), ("a.js", "a.ts")])
def test_rename_to_another_ending(world, old, new):
    repo = start(world, {old: "first = 1\nretries = 5\n"}, f"{old}:2")
    repo.commit({old: None, new: "first = 1\nretries = 5\n"})
    assert outcome(repo) == ("moved", new)


@pytest.mark.parametrize("ending", ["py", "conf"])
def test_a_nameless_line_is_edited_on_the_way(world, ending):
    line = "configure(upload_attempts=5, pause=2)\n"
    repo = start(world, {f"a.{ending}": f"begin()\n{line}"}, f"a.{ending}:2")
    repo.commit({f"a.{ending}": "begin()\n", f"b.{ending}": line.replace("5", "7")})
    assert outcome(repo) == ("changed", f"b.{ending}")


def test_a_page_is_split(world):
    repo = start(world)
    repo.commit({"README.md": "# Client\n", "docs/retries.md": DOC})
    verdict = repo.verdict()
    assert (verdict["doc"], verdict["locations"]["doc"]["file"]) == ("moved", "docs/retries.md")
