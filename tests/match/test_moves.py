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
    "renamed while it moves": (
        {"src/client.py": OTHERS, "src/http.py": SEND.replace("send", "fetch")},
        ("changed", "src/http.py"),
    ),
    "set aside": ({"src/client.py": None, "src/client.py.bak": CLIENT}, GONE),
    "made a stub": ({"src/client.py": None, "src/client.pyi": CLIENT}, GONE),
    "made text": ({"src/client.py": None, "src/client": CLIENT}, GONE),
    "set aside and moved": (
        {"src/client.py": None, "src/client.txt": CLIENT, "src/sending.py": SEND},
        ("moved", "src/sending.py"),
    ),
    "split, with an edited namesake": (
        {"src/client.py": OTHERS, "src/old.py": SEND, "src/new.py": EDITED},
        ("ambiguous", "src/old.py"),
    ),
    "imported from the edited one": (
        {"src/client.py": f"from .new import send\n{OTHERS}", "src/old.py": SEND, "src/new.py": EDITED},
        ("changed", "src/new.py"),
    ),
    "imported from the intact one": (
        {"src/client.py": f"from .old import send\n{OTHERS}", "src/old.py": SEND, "src/new.py": EDITED},
        ("moved", "src/old.py"),
    ),
    "imported from outside": (
        {"src/client.py": f"from mailer import send\n{OTHERS}", "src/old.py": SEND},
        GONE,
    ),
    "succeeded where it stood": (
        {"src/client.py": CLIENT.replace(SEND, EDITED.replace("send", "fetch")), "src/old.py": SEND},
        ("changed", "src/client.py"),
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
    script = "#!/usr/bin/env run\nretries = 5\n"
    repo = start(world, {old: script}, f"{old}:2")
    repo.commit({old: None, new: script})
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


USE = "\n\ndef tries():\n    return range(MAX_RETRIES)\n"
CONSTANTS = {
    "an unrelated one is left": ({"a.py": "OTHER = 1\n"}, ("moved", "b.py")),
    "a like one has its place": ({"a.py": "RETRY_LIMIT = 50\n"}, ("changed", "a.py")),
    "another has its uses": ({"a.py": "N = 9\n" + USE.replace("MAX_RETRIES", "N")}, ("changed", "a.py")),
    "a class has its name": ({"a.py": "class Limits:\n    MAX_RETRIES = 50\n"}, ("changed", "a.py")),
    "a new file disagrees": ({"a.py": "", "c.py": "MAX_RETRIES = int(read('r'))\n"}, ("ambiguous", "b.py")),
    "it is imported": ({"a.py": f"from b import MAX_RETRIES\nRETRY_LIMIT = 50\n{USE}"}, ("moved", "b.py")),
    "it is imported and multiplied": (
        {"a.py": f"from b import MAX_RETRIES\nMAX_RETRIES *= 10\n{USE}"},
        ("changed", "a.py"),
    ),
    "an old namesake is imported": ({"a.py": f"from old import MAX_RETRIES\n{USE}"}, ("changed", "old.py")),
    "an old namesake moves too": (
        {"a.py": "", "old.py": None, "c.py": "MAX_RETRIES = 9\n"},
        ("moved", "b.py"),
    ),
}


@pytest.mark.parametrize("files, expected", CONSTANTS.values(), ids=CONSTANTS)
def test_a_constant_moves_only_where_the_evidence_agrees(world, files, expected):
    before = {"a.py": f"MAX_RETRIES = 5\n{USE}", "old.py": "MAX_RETRIES = 9\n"}
    repo = start(world, before, "a.py::MAX_RETRIES")
    repo.commit({"b.py": "MAX_RETRIES = 5\n", **files})
    assert outcome(repo) == expected


@pytest.mark.parametrize("module, expected", [("./b", "moved"), ("@/lib/b", "moved"), ("limits", "orphaned")])
def test_an_export_from_another_module(world, module, expected):
    repo = start(world, {"lib/a.ts": "export const MAX = 5;\n"}, "lib/a.ts::MAX")
    repo.commit({"lib/a.ts": f'export {{ MAX }} from "{module}";\n', "lib/b.ts": "export const MAX = 5;\n"})
    assert outcome(repo)[0] == expected


@pytest.mark.parametrize("path, expected", [("b", "moved"), ("crate::b", "moved"), ("limits", "orphaned")])
def test_a_use_of_another_module(world, path, expected):
    source = "pub const MAX: u32 = 5;\n"
    repo = start(world, {"Cargo.toml": '[package]\nname = "a"\n', "src/lib.rs": source}, "src/lib.rs::MAX")
    repo.commit({"src/lib.rs": f"mod b;\npub use {path}::MAX;\nfn limits() {{}}\n", "src/b.rs": source})
    assert outcome(repo)[0] == expected


@pytest.mark.parametrize("module, expected", [("./b", "moved"), ("./c", "changed"), ("limits", "orphaned")])
def test_a_require_of_another_module(world, module, expected):
    source = "const MAX = 5;\nmodule.exports = { MAX };\n"
    repo = start(world, {"a.js": source}, "a.js::MAX")
    required = f'const {{ MAX }} = require("{module}");\n'
    repo.commit({"a.js": required, "b.js": source, "c.js": source.replace("5", "7")})
    assert outcome(repo)[0] == expected


def test_a_file_is_renamed_for_one_platform(world):
    source = "package a\n\nconst Max = 5\n"
    repo = start(world, {"a.go": source}, "a.go::Max")
    repo.commit({"a.go": None, "a_windows.go": source})
    assert "now in a file that is built only for windows" in " ".join(repo.verdict()["notes"])
