import pytest

from hibi_engine.facts.command_lines import command_lines
from hibi_engine.facts.runners import invocations


def words(code, language="sh"):
    return [[word.text for word in line.words] for line in command_lines(code, language)]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("shelf add 'a b' \"c\" # note --no", [["shelf", "add", "a b", "c"]]),
        ("shelf add \\\n  --all\nls", [["shelf", "add", "--all"], ["ls"]]),
        ("shelf add `\n  --all", [["shelf", "add", "--all"]]),
        ("a | b --c && d; e", [["a"], ["b", "--c"], ["d"], ["e"]]),
        ("a &&\n  b", [["a"], ["b"]]),
        ("a > out.txt 2>&1 < in.txt -b", [["a", "-b"]]),
        ("a <the file> [--b | --c] {d|e}", [["a", "<the file>", "[--b | --c]", "{d|e}"]]),
        ("cat <<EOF\nshelf --no\nEOF\nls", [["cat"], ["ls"]]),
        ('eval "$(shelf init)"', [["shelf", "init"], ["eval", "$(shelf init)"]]),
        ("$ a --b\nc --d\n(venv) me@box:~$ e", [["a", "--b"], ["e"]]),
        ("$ a \\\n> --b", [["a", "--b"]]),
        ("a \\\n  > out\nb", [["a", "out"], ["b"]]),
        ("PS C:\\work> a .\\b", [["a", ".\\b"]]),
        ("it's here\nls", [["it's", "here"], ["ls"]]),
        ("if a --b; then c; fi", [["a", "--b"], ["c"], ["fi"]]),
    ],
)
def test_words(code, expected):
    assert words(code) == expected


def test_another_language_has_no_commands():
    assert words("shelf --all", "python") == []


def test_offsets_and_placeholders():
    code = "$ shelf --to=$HOME <file> plain\nadded\n$ ls"
    first, _ = command_lines(code, "console", 100)
    assert [code[word.start - 100 : word.end - 100] for word in first.words if word.is_literal] == [
        "shelf",
        "plain",
    ]
    assert code[first.output[0] - 100 : first.output[1] - 100] == "added\n"


def test_variables():
    lines = command_lines("A=1 env B_C='x y' shelf D=2\nexport E=3")
    assert [[word.text for word in line.variables] for line in lines] == [["A", "B_C"], ["E"]]
    assert [word.text for word in lines[0].words] == ["shelf", "D=2"]


def test_folders_and_written_files():
    lines = command_lines("cd a/b && make\ncd ../c\nmake >log\ncd $HOME\nmake")
    assert [line.folder for line in lines if line.words[0].text == "make"] == ["a/b", "a/c", None]
    assert [word.text for line in lines for word in line.written] == ["log"]


@pytest.mark.parametrize(
    ("code", "name", "via"),
    [
        ("sudo -u me ./bin/shelf.exe -x", "shelf", "name"),
        ("npx -y @acme/shelf@latest -x", "@acme/shelf", "package"),
        ("uv run --with a python3.12 -m shelf.cli -x", "shelf.cli", "module"),
        ("go run ./cmd/shelf -x", "./cmd/shelf", "file"),
        ("cargo run --release --bin shelf -- -x", "shelf", "name"),
        ("cargo run --release -- -x", "run", "default"),
    ],
)
def test_runners(code, name, via):
    *_, last = invocations(command_lines(code)[0])
    assert (last.name, last.via, [word.text for word in last.arguments]) == (name, via, ["-x"])
