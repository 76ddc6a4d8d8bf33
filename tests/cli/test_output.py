"""Users' text stays text, and output survives pipes and interrupts."""

import json
import os
import signal
import subprocess
import time

import pytest

from hibi_git.cli import COMMANDS

HOSTILE = "\x1b]0;owned\x07 [bold red]x[/] \u202e <script>alert(1)</script> ##[error]x"


@pytest.fixture
def hostile(repo):
    repo.commit(
        {"README.md": f"::error::It retries 5 times {HOSTILE}\n", "retry.py": f"TRIES = '5 {HOSTILE}'\n"}
    )
    claim = repo.record("retries 5 times", "retry.py::TRIES", "--owner", HOSTILE, "--ref", HOSTILE)
    repo.write({"retry.py": f"TRIES = '6 {HOSTILE}'\n"})
    repo.git("commit", "-a", "-m", HOSTILE, "--author", "\x1b[2J [blink]Dev <dev@example.com>")
    return claim


@pytest.mark.parametrize(
    "command",
    [
        "check",
        "check --explain",
        "check --format compact",
        "list",
        "show ID",
        "reanchor ID --suggest",
        "reanchor ID --dry-run",
        "retire ID --dry-run",
        "archive --doc README.md --dry-run",
    ],
)
def test_nothing_in_a_file_commit_or_note_drives_the_terminal_or_the_ci_runner(repo, hostile, command):
    words = command.replace("ID", hostile).split()
    shown = repo.run("hibi", "--format", "human", *words, env={"COLUMNS": "300"}).stdout
    assert "[bold red]x[/]" in shown
    assert not any(sign in shown for sign in ("\x1b", "\x07", "\u202e", "##["))
    assert not any(line.lstrip().startswith("::") for line in shown.splitlines())


def test_an_error_is_one_plain_line_whatever_was_typed(repo):
    done = repo.run("hibi", "record", "--doc", f"{HOSTILE}\n::error::x", "--doc-line", "1", "--glob", "*")
    assert done.returncode == 1 and done.stderr.removesuffix("\n").isprintable()


def test_an_ascii_locale(repo, claim):
    repo.edit("README.md", "5 times", "5 tímes")
    done = repo.run("hibi", "check", "--format", "human", env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 2 and done.stdout.isascii() and "README.md:3" in done.stdout


@pytest.fixture
def many(repo):
    repo.commit({"many.md": "".join(f"Setting number {n} is long {'enough ' * 30}.\n\n" for n in range(400))})
    batch = [{"doc": "many.md", "docLine": 2 * n + 1, "code": "retry.py::pause"} for n in range(400)]
    repo.hibi("record", "--from-file", "-", input=json.dumps(batch))


def test_large_json_reaches_a_slow_pipe_whole_and_a_closed_pipe_ends_quietly(repo, many):
    assert len(json.loads(repo.run("sh", "-c", "hibi check | (sleep 1; cat)").stdout)["verdicts"]) == 400
    for format in ("json-pretty", "human"):
        done = repo.run("bash", "-o", "pipefail", "-c", f"COLUMNS=400 hibi list --format {format} | head -1")
        assert (done.returncode, done.stderr, len(done.stdout.splitlines())) == (0, "", 1)


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
def test_an_interrupt_ends_quietly(repo):
    os.mkfifo(batch := repo.path / "batch")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    restore = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    process = subprocess.Popen(["hibi", "record", "--from-file", batch], cwd=repo.path, **pipes, **restore)
    with batch.open("w"):  # returns once hibi is reading
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        assert (b"".join(process.communicate()).strip(), process.returncode) == (b"", 130)


def test_every_command_has_help_with_an_example(repo):
    overview = repo.run("hibi", "--help").stdout
    for name in COMMANDS:
        example = repo.run("hibi", name, "--help").stdout.partition("Example")[2]
        assert f"hibi {name}" in example and f"\n  {name} " in overview


def test_bash_completes_commands_options_and_claim_ids(repo, claim):
    def completed(*words):
        line = f'eval "$(hibi completions bash)"; COMP_WORDS=({" ".join(words)}); COMP_CWORD={len(words) - 1}'
        return repo.run(
            "bash", "-c", f'{line}; _hibi_completion hibi; echo "${{COMPREPLY[@]}}"'
        ).stdout.split()

    assert completed("hibi", "rea") == ["reanchor"]
    assert completed("hibi", "check", "--sta") == ["--staged"]
    assert completed("hibi", "show", "asrt") == [claim]
