"""The manual says what the program does."""

import re
from pathlib import Path

import pytest

from hibi_git.cli import COMMANDS, root

PROJECT = Path(__file__).parent.parent
PAGES = [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *sorted(PROJECT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def test_the_loop_runs_as_written(repo):
    script = re.search(r"```sh\n(.*?)```", (PROJECT / "docs/claims.md").read_text("utf-8"), re.DOTALL)[1]
    for line in script.splitlines():
        done = repo.run("sh", "-c", line)
        assert done.returncode == (2 if "# exits 2" in line else 0), (line, done.stderr)
    assert "retries 50 times" in repo.read("README.md")


@each_page
def test_every_command_and_option_exists(page):
    text = page.read_text("utf-8")
    for command in re.findall(
        r"(?:^|`|\$ |&& )hibi ([a-z]+(?: [^`\n|>&#]*)?)(?=[`|>&#]|$)", text, re.MULTILINE
    ):
        name, *words = re.sub(r"""(['"]).*?\1""", "TEXT", command).split()
        assert name in COMMANDS, command
        known = {
            flag
            for param in root().get_command(None, name).params
            for flag in param.opts + param.secondary_opts
        }
        assert {word.partition("=")[0] for word in words if word.startswith("--")} <= {*known, "--help"}, (
            command
        )


@each_page
def test_every_link_leads_somewhere(page):
    for path, fragment in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if fragment:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert fragment in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], (
                fragment
            )
