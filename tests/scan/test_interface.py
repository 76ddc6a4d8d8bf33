"""Flags, settings and lists that only real history settles."""

import pytest

PARSER = """\
import argparse
import os

parser = argparse.ArgumentParser()
parser.add_argument(
    "--tag",
)
parser.add_argument("--count")
parser.add_argument("--quiet")
token = os.environ["CHAT_TOKEN"]
retries = settings.get("max_retries")
"""
PAGE = """\
# Shelf

- `--tag`: adds a tag.
- `--count`: says how many.
- `--quiet`: says less.

Set `CHAT_TOKEN` first. The `max_retries` option bounds the attempts.
"""


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("token =", 'parser.add_argument(\n    "--force",\n)\ntoken =', 3, "the list lacks --force"),
        ('parser.add_argument("--quiet")\n', "", 5, "there is no flag --quiet"),
        ("CHAT_TOKEN", "SECRET", 7, "nothing reads CHAT_TOKEN"),
        ("max_retries", "attempts", 7, "nothing reads the setting max_retries"),
    ],
)
def test_a_change_to_the_code_is_blamed(world, old, new, line, message):
    repo = world.init("repo")
    repo.commit({"README.md": PAGE, "cli.py": PARSER}, "Start")
    repo.edit("cli.py", old, new)
    commit = repo.commit(message="Change it")
    repo.commit({"other.py": "x = 1\n"})
    (row,) = repo.hibi("scan", status=2)["stale"]
    assert (row["line"], row["commit"]) == (line, commit)
    assert row["evidence"].startswith(message)
