import pytest

from hibi_engine.facts.kinds.lists import KIND

from .judged import judged

ENUM = "import enum\nclass Format(enum.Enum):\n    CSV = 1\n    JSON = 2\n    XML = 3\n"
MORE = {"shelf.py": ENUM + "    YAML = 4\n"}
PARSER = """\
import argparse
parser = argparse.ArgumentParser()
commands = parser.add_subparsers()
for_adding = commands.add_parser("add")
for_adding.add_argument("--tag")
for_adding.add_argument("--count")
commands.add_parser("remove")
commands.add_parser("show")
"""


def wrong(page, files, then=None):
    return [
        fact.message for fact in judged(KIND, {"README.md": page, **files}, then) if fact.state == "false"
    ]


def bullets(*names):
    return "".join(f"- `{name}`: does something\n" for name in names)


@pytest.mark.parametrize(
    "page",
    [
        bullets("csv", "json", "xml", "toml"),
        "| Format | Is |\n|-|-|\n| csv | a |\n| json | b |\n| xml | c |\n| toml | d |\n",
        "- **csv:** a\n- **json:** b\n- **xml:** c\n- **toml:** d\n",
        "# Formats\n## `csv`\n## `json`\n## `xml`\n## `toml`\n",
        "One of `csv`, `json`, `xml` or `toml`.\n",
    ],
)
def test_a_dead_entry(page):
    assert wrong(page, {"shelf.py": ENUM}) == ["Format has no member toml"]


def test_too_few_neighbours_bind_nothing():
    assert wrong(bullets("csv", "json", "xml", "toml", "ini", "avro"), {"shelf.py": ENUM}) == []


def test_a_list_that_was_complete():
    page = bullets("csv", "json", "xml")
    assert wrong(page, MORE) == []
    assert wrong(page, MORE, {"shelf.py": ENUM}) == ["the list lacks YAML, a member of Format"]


def test_a_list_that_says_it_is_complete():
    assert wrong("The full list:\n\n" + bullets("csv", "json", "xml"), MORE) == [
        "the list lacks YAML, a member of Format"
    ]


@pytest.mark.parametrize(
    ("before", "after", "member"),
    [
        ("Formats include:\n\n", "", "YAML"),
        ("", "\nThere is also `yaml`.\n", "YAML"),
        ("", "", "_YAML"),
        ("", "", "UNKNOWN"),
    ],
)
def test_what_a_list_need_not_have(before, after, member):
    files = {"shelf.py": f"{ENUM}    {member} = 4\n"}
    assert wrong(before + bullets("csv", "json", "xml") + after, files, {"shelf.py": ENUM}) == []


def test_flags_and_subcommands():
    added = 'for_adding.add_argument("--force")\nfor_adding.add_argument("--x", help=argparse.SUPPRESS)\n'
    page = "## add\n" + bullets("--tag", "--count")
    assert wrong(page, {"cli.py": PARSER + added}, {"cli.py": PARSER}) == [
        "the list lacks --force, a flag of add"
    ]
    page = "```\nCommands:\n  add     A\n  remove  B\n  show    C\n  sort    D\n```\n"
    assert wrong(page, {"cli.py": PARSER}) == ["the program has no subcommand sort"]


def test_help_that_is_written_by_hand():
    page = "```\n  --tag    A\n  --count  B\n  --dry    C\n```\n"
    earlier = PARSER + 'for_adding.add_argument("--dry")\n'
    now = earlier + 'for_adding.add_argument("--force")\n'
    assert wrong(page, {"cli.py": now}, {"cli.py": earlier}) == ["the list lacks --force, a flag of add"]
    assert wrong(page, {"cli.py": f'{now}USAGE = """{page}"""\n'}, {"cli.py": earlier}) == []


def test_a_classs_properties():
    def options(*names):
        members = "".join(f"public int {name} {{ get; set; }}\n" for name in names)
        return {"Options.cs": f"public class Options {{\n{members}private int cache;\n}}\n"}

    page, now = bullets("Width", "Depth", "Height"), options("Width", "Depth", "Height", "Weight")
    assert wrong(page, now, options("Width", "Depth", "Height")) == [
        "the list lacks Weight, a member of Options"
    ]


def test_a_key_of_the_type_that_embeds_the_others():
    code = """
        package config
        type Config struct { Dir int `yaml:"dir"`; All int `yaml:"all"`; Name int `yaml:"name"` }
        type Root struct { Config `yaml:",inline"`; Packages int `yaml:"packages"` }
    """
    assert wrong(bullets("dir", "all", "name", "packages"), {"config.go": code}) == []
    assert wrong(bullets("dir", "all", "name", "modules"), {"config.go": code}) == [
        "Config has no key modules"
    ]


def test_extras():
    manifest = '[project]\nname = "shelf"\n[project.optional-dependencies]\ncli = []\nzip = []\nweb = []\n'
    assert wrong(bullets("cli", "zip", "web", "socks"), {"pyproject.toml": manifest}) == [
        "shelf has no feature socks"
    ]


def test_a_folders_files():
    files = {f"themes/{name}.css": "" for name in ("dark", "light", "sepia")}
    page = bullets("dark.css", "light.css", "sepia.css", "speia.css")
    assert wrong(page, files) == ["themes/ has no file speia.css"]


def test_a_types_fields():
    code = "@dataclass\nclass Options:\n    width: int\n    depth: int\n    height: int\n"
    assert wrong(bullets("width", "depth", "height", "weight"), {"a.py": code}) == [
        "Options has no key weight"
    ]
