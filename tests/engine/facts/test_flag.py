import pytest

from hibi_engine.facts.kinds import flag, flag_lines

from . import judged as helper

MANIFEST = '[project]\nname = "shelf"\n[project.scripts]\nshelf = "shelf.cli:main"\n'
PARSER = """\
import argparse
def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("-q", "--quiet")
    parser.add_argument("--color", action=argparse.BooleanOptionalAction)
    commands = parser.add_subparsers()
    add = commands.add_parser("add")
    add.add_argument("title")
    add.add_argument("-n", "--max-count", default=3)
    add.add_argument("-t", "--tag")
    add.add_argument("--dry-run")
    remove = commands.add_parser("remove", aliases=["rm"])
    remove.add_argument("--force")
"""
GO_PARSER = 'package main\nimport "flag"\nfunc main() { flag.Bool("quiet", false, "") }\n'
BY_HAND = 'import sys\ndef main():\n    return "--quiet" in sys.argv or "--loud" in sys.argv\n'


def judged(files, then=None):
    return [fact for kind in (flag, flag_lines) for fact in helper.judged(kind.KIND, files, then)]


def states(files, then=None):
    return helper.states(flag_lines.KIND, files, then)


def project(page, parser=PARSER, **others):
    sources = {"shelf/__init__.py": "", "shelf/__main__.py": "", "shelf/cli.py": parser}
    return {"pyproject.toml": MANIFEST, "README.md": page, **sources, **others}


def wrong(page, parser=PARSER, then=None):
    return [fact.message for fact in judged(project(page, parser), then) if fact.state == "false"]


@pytest.mark.parametrize(
    "line",
    [
        "shelf -q rm --force",
        "shelf --quiet value add book -n5 --tag=x --no-color --help",
        "shelf add book --dry",
        "shelf add book -- --anything",
        "shelf add '--quoted title'",
        "shelf <command> --force",
        "shelf [OPTIONS] add [--tag TAG]",
        "shelf add book | grep --count x",
        "git add --patch",
        "shelf version 1.2",
        "pip install shelf --upgrade",
        "$ shelf rm\nshelf removed --nothing",
    ],
)
def test_right_command_lines(line):
    assert wrong(f"```sh\n{line}\n```\n") == []


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("```sh\nshelf add book --label x\n```", "there is no flag --label"),
        ("```console\n$ uvx shelf@1 add \\\n  -z\n```", "there is no flag -z"),
        ("Run `python -m shelf add --force`.", "shelf add has no flag --force"),
        ("```sh\nshelf rm --no-force\n```", "there is no flag --no-force"),
        ("```sh\nshelf delete book --whatever\n```", "shelf has no subcommand delete"),
        ("Run `shelf remvoe`.", "shelf has no subcommand remvoe"),
        ("## add\n\n- `--max-count`: how many. Default: 5.", "the default of --max-count is 3, not 5"),
        ("## add\n\n|Flag|Default|\n|-|-|\n|`--max-count`|`4`|", "the default of --max-count is 3, not 4"),
        (
            "```\n-t  a\n--quiet  b\n--max-count N  [default: 6]\n```",
            "the default of --max-count is 3, not 6",
        ),
        ("Pass `--q|--quiet`.", "--q has a dash too many"),
        ("- `--quiet`: a\n- `--tag`: b\n- `--force`: c\n- `--label`: d", "there is no flag --label"),
        (
            "```\n  -q, --quiet  a\n  -t, --tag T  b\n  --force  c\n  --label  d\n```",
            "there is no flag --label",
        ),
        ("## add\n\n| Flag | Does |\n|-|-|\n| `-g`, `--tag` | a |", "the short form of --tag is -t"),
        ("## add\n\n- `--tag`: a\n- `--force`: b", "add has no flag --force"),
    ],
)
def test_wrong_pages(page, message):
    assert wrong(page + "\n") == [message]


def test_evidence_and_correction():
    page = "```sh\nshelf add --max_count 2\n```\n"
    (fact,) = [fact for fact in judged(project(page)) if fact.state == "false"]
    assert (fact.evidence.file, fact.evidence.line) == ("shelf/cli.py", 9)
    assert page[slice(*fact.correction.at)] == "--max_count"
    assert (fact.correction.text, fact.correction.is_certain) == ("--max-count", True)


def test_a_default_that_holds():
    facts = judged(project("## add\n\n- `--max-count`: how many. Default: 3.\n"))
    assert [fact.state for fact in facts] == ["holds", "holds"]


def test_a_subcommand_that_runs_another_program():
    parser = PARSER.replace('"add"', '"run"')
    assert wrong("`shelf run --label pytest --cov`\n", parser) == ["there is no flag --label"]


@pytest.mark.parametrize("lead", ["## Plugins", "This needs Shelf Pro."])
def test_what_another_repository_may_add(lead):
    page = f"{lead}\n\n```sh\nshelf export\nshelf --loud\n```\n"
    assert states(project(page)) == {"shelf export": "OPEN", "--loud": "OPEN"}


def test_an_executable_that_is_another_tools_subcommand():
    files = project("`git shelf add --label`\n") | {
        "pyproject.toml": MANIFEST.replace("shelf =", "git-shelf =")
    }
    assert states(files) == {"git-shelf add": "holds", "--label": "false"}


def test_a_wrapped_description_is_no_entry():
    entries = (
        "  -q, --quiet\n      --force\n      --tag\n          As with git's\n          --color-moved option\n"
    )
    assert [fact.state for fact in judged(project(f"```\n{entries}```\n"))] == ["holds"] * 4


def test_another_tools_options_are_not_ours():
    assert wrong("- `--quiet`: a\n- `--jobs`: b\n- `--keep-going`: c\n- `--touch`: d\n") == []


def test_a_flag_that_the_source_spells_is_unknown():
    files = project("`shelf --debug`\n", **{"shelf/early.py": 'DEBUG = "--debug" in sys.argv\n'})
    assert states(files)["--debug"] == "IN_SOURCE"


def test_a_stale_comment_does_not_keep_a_flag():
    assert wrong("`shelf --debug`\n", PARSER + "# See also --debug.\n") == ["there is no flag --debug"]


def test_an_open_parser_needs_history():
    page, is_open = "`shelf --loud`\n", PARSER + "    parser.parse_known_args()\n"
    assert states(project(page, is_open))["--loud"] == "OPEN"
    earlier = {"shelf/cli.py": is_open.replace("--quiet", "--loud")}
    assert wrong(page, is_open, earlier) == ["there is no flag --loud"]


def test_a_flag_in_prose_needs_history():
    assert wrong("Pass `--loud`.\n") == []
    earlier = {"shelf/cli.py": PARSER.replace("--quiet", "--loud")}
    assert wrong("Pass `--loud`.\n", then=earlier) == ["there is no flag --loud"]


def test_a_parser_written_by_hand():
    page = "`shelf --quiet --loud --other`\n"
    files = project(page, BY_HAND.replace("--loud", "--noisy"))
    assert states(files, {"shelf/cli.py": BY_HAND}) == {
        "--quiet": "holds",
        "--loud": "false",
        "--other": "NOT_OURS",
    }


@pytest.mark.parametrize(
    ("path", "entry"),
    [
        ("a.rst", "{}  Does something.\n"),
        ("a.rst", ".. option:: {} <value>\n\n   Does something.\n\n"),
        ("a.rst", "``{}``\n    Does something.\n\n"),
        ("a.adoc", "*{}*=_<value>_::\n  Does something.\n\n"),
        ("a.md", "### `{} <value>`\n\nDoes something.\n\n"),
    ],
)
def test_lists_in_each_format(path, entry):
    page = "".join(entry.format(name) for name in ("--quiet", "--tag", "--force", "--label"))
    facts = judged(project("") | {path: page})
    assert [fact.subject for fact in facts if fact.state == "false"] == ["--label"]


@pytest.mark.parametrize(
    ("line", "files"),
    [
        (
            "npx @acme/shelf@2",
            {
                "package.json": '{"name": "@acme/shelf", "bin": {"shelf": "dist/cli.js"}}',
                "src/cli.ts": 'import { program } from "commander";\nprogram.option("--quiet");\n',
            },
        ),
        (
            "cargo run --release --",
            {
                "Cargo.toml": '[package]\nname = "shelf"\nversion = "1.0.0"\n',
                "src/main.rs": "#[derive(clap::Parser)]\nstruct Cli { #[arg(long)] quiet: bool }\n",
            },
        ),
        (
            "go run ./cmd/shelf",
            {
                "go.mod": "module example.com/shelf\n",
                "cmd/shelf/main.go": GO_PARSER,
            },
        ),
    ],
)
def test_ways_to_start_the_program(line, files):
    page = f"```sh\n{line} --quiet --label\n```\n"
    assert states({"README.md": page, **files}) == {"--quiet": "holds", "--label": "false"}
