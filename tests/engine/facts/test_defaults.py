"""Stated defaults and values."""

import pytest

from hibi_engine.facts.kinds.default import KIND

from .judged import judged, states
from .test_samples import LIBRARIES, fenced

TIDES = LIBRARIES["python"]


def documented(default: str, description: str) -> str:
    source = f'LIMIT = 60\ndef f(size={default}):\n    """Do.\n\n    :param size: {description}\n    """'
    return states(KIND, {"a.py": source}).get("size", "unread")


@pytest.mark.parametrize(
    ("default", "description", "state"),
    [
        ("5", "Defaults to 5.", "holds"),
        ("5", "Defaults to 6.", "false"),
        ("5", "The size (default: ``6``).", "false"),
        ("5", "The size, ``6`` by default.", "false"),
        ("5", "It uses ``6`` by default.", "unread"),
        ("LIMIT", "Defaults to 1 minute.", "holds"),
        ("LIMIT", "Defaults to ``LIMIT``.", "holds"),
        ("LIMIT", "Defaults to 30 seconds.", "false"),
        ("True", "Default is False.", "false"),
        ("True", "When set to False (the default), it waits.", "false"),
        ("'utf-8'", 'Defaults to "UTF-8".', "holds"),
        ("['a', 'b']", "Defaults to ``['a', 'c']``.", "false"),
        ("None", "Defaults to 6.", "NO_LITERAL"),
        ("'auto'", "Defaults to ``'fast'``.", "NO_LITERAL"),
        ("0", "Defaults to 6.", "NO_LITERAL"),
        ("'.'", "Defaults to ``os.getcwd()``.", "NO_LITERAL"),
        ("5", "Defaults to 6 on Windows.", "unread"),
        ("5", "Defaults to 4 times the number of cores.", "unread"),
        ("5", "If it is cached, the default is 6.", "unread"),
        ("'a:1'", "An address. The port defaults to ``'2'``.", "UNBOUND"),
    ],
)
def test_a_parameters_description(default, description, state):
    assert documented(default, description) == state


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.ts", "/** @param {number} [size=6] a */\nexport function f(size = 5) {}"),
        ("a.ts", "export class A {\n  /** @default 6 */\n  size = 5\n}"),
        ("A.java", "class A {\n  /** The size. Defaults to {@code 6}. */\n  int size = 5;\n}"),
        (
            "A.cs",
            "class A {\n  /// <summary>The default is <c>6</c>.</summary>\n"
            "  public int Size { get; set; } = 5;\n}",
        ),
        (
            "a.rs",
            "pub struct A {\n    /// Default: `6`\n    pub size: u8,\n}\n"
            "impl Default for A { fn default() -> Self { A { size: 5 } } }",
        ),
    ],
)
def test_doc_comments_in_other_languages(path, source):
    assert [(fact.state, fact.values) for fact in judged(KIND, {path: source})] == [("false", ("6", "5"))]


def test_a_signature_gives_defaults_and_a_call_does_not():
    page = "## `tides.Table(unit, days=7, strict=False)`\n\nTry `tides.Table(zone='CET')`.\n"
    assert states(KIND, TIDES | {"README.md": page}) == {"days": "false", "strict": "holds"}


def test_a_table_is_of_the_owner_whose_values_it_has():
    code = "".join(
        f"class {name}:\n    show_all = True\n    sign = {sign!r}\n    style = {style!r}\n"
        f"    width = {len(sign)}\n"
        for name, sign, style in (("Sun", "*", "red"), ("Moon", "()", "blue"))
    )
    rows = "| `show-all` | `true` |\n| `sign` | `'()'` |\n| `width` | 2 |\n| `style` | `'red'` |\n"
    facts = judged(KIND, {"sky.py": code, "README.md": f"| Option | Default |\n|---|---|\n{rows}"})
    assert [fact.message for fact in facts if fact.state != "holds"] == ["Moon.style is 'blue', not 'red'"]


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.py", "MAX_DAYS = 30"),
        ("a.c", "#define MAX_DAYS 30\n"),
        ("a.rb", "MAX_DAYS = 30"),
        ("a.kt", "const val MAX_DAYS = 30"),
    ],
)
def test_a_constant_with_one_clear_value(path, source):
    page = "`MAX_DAYS` is 7.\n"
    (fact,) = judged(KIND, {path: source, "README.md": page})
    assert (fact.state, fact.evidence.file, fact.evidence.line) == ("false", path, 1)
    assert (page[slice(*fact.correction.at)], fact.correction.text, fact.correction.is_certain) == (
        "7",
        "30",
        True,
    )


def test_a_plain_name_alone_needs_history():
    files = {"a.py": "def f(size=5): ...", "README.md": "### `size`\n\nHow large.\n\n- Default: `6`\n"}
    assert states(KIND, files) == {"size": "UNBOUND"}
    assert states(KIND, files, then={"a.py": "def f(size=6): ..."}) == {"size": "false"}


@pytest.mark.parametrize(
    "sentence", ["It keeps `MAX_DAYS` days, which is 7.", "Up to `MAX_DAYS` (7) are kept."]
)
def test_a_constant_in_passing(sentence):
    assert states(KIND, TIDES | {"README.md": sentence}) == {"MAX_DAYS": "false"}


def test_a_constant_may_hold_a_settings_name():
    files = {"a.py": 'TIDES_DIR = "TIDES_DIR"', "README.md": "`TIDES_DIR` defaults to `/var/tides`."}
    assert states(KIND, files) == {"TIDES_DIR": "NOT_OURS"}


def test_an_option_gets_its_default_in_another_place():
    source = """
        export interface Options {
          /** @default 6 */
          maxDays?: number
        }
        export const DEFAULT_OPTIONS: Options = { maxDays: 5 }
    """
    assert states(KIND, {"a.ts": source}) == {"default": "false"}


def test_a_field_that_is_only_ever_given_one_value():
    def source(seconds: int) -> dict[str, str]:
        field = "type Config struct {\n\t// Wait defaults to 30s.\n\tWait time.Duration\n}\n"
        return {
            "a.go": f"package a\n{field}func fill(c *Config) {{\n\tc.Wait = {seconds} * time.Second\n}}\n"
        }

    assert states(KIND, source(30)) == {"default": "holds"}
    assert states(KIND, source(10), then=source(30)) == {"default": "false"}


def test_the_keys_of_a_dictionary():
    source = 'CONFIG = dict_of({\n    "DAYS": 5,\n    "ZONE": "UTC",\n    "STRICT": True,\n})'
    items = (("DAYS", "6"), ("ZONE", "'UTC'"), ("STRICT", "True"))
    page = "".join(f"### `{name}`\n\n**Default**: `{value}`\n\n" for name, value in items)
    assert states(KIND, {"a.py": source, "README.md": page}) == {
        "DAYS": "false",
        "ZONE": "holds",
        "STRICT": "holds",
    }


def test_a_comment_in_a_sample_configuration():
    sample = "# How many.\n# Default: 6.\nmax_days: 9\n\nzone: CET  # defaults to 'UTC'"
    files = {"a.py": "class Config:\n    max_days = 5\n    zone = 'UTC'"} | fenced("yaml", sample)
    then = {"a.py": "class Config:\n    max_days = 6"}
    assert states(KIND, files, then) == {"max_days": "false", "zone": "holds"}


def test_the_fields_of_a_directive():
    page = ".. class:: tides.Table\n\n   :param int days: How many, ``7`` by default.\n"
    assert states(KIND, TIDES | {"docs/api.rst": page}) == {"days": "false"}
