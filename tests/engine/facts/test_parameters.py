"""Calls, doc comments, signatures and lists of parameters."""

import pytest

from hibi_engine.facts.kinds import parameter, parameter_comments, parameter_prose

from .judged import judged
from .test_samples import LIBRARIES, fenced

TIDES = LIBRARIES["python"]


def faults(module, files, then=None):
    return [fact.message for fact in judged(module.KIND, files, then) if fact.state == "false"]


@pytest.mark.parametrize(
    ("language", "sample", "message"),
    [
        ("python", "import tides\ntides.Table('m', weeks=2)", "Table has no parameter weeks"),
        ("python", "import tides\ntides.Table('m', 2)", "Table takes 1 argument, not 2"),
        ("python", "import tides\ntides.Table(days=2)", "Table needs an argument for unit"),
        (
            "python",
            "import tides\nt = tides.Table('m')\nt.height(1, 2)",
            "Table.height takes 1 argument, not 2",
        ),
        (
            "ts",
            "import { Table } from 'tides'\nnew Table('m', { days: 1, weeks: 2 })",
            "Options has no weeks",
        ),
        ("go", 'tides.OpenTable("m", 2)', "OpenTable takes 1 argument, not 2"),
        ("go", 't := tides.Table{Unit: "m", Weeks: 2}', "Table has no Weeks"),
        ("rust", 'use tides::Table;\nTable::new("m", 2);', "Table.new takes 1 argument, not 2"),
        ("java", 'import org.sea.tides.Table;\nnew Table("m", 2);', "Table takes 1 argument, not 2"),
        ("csharp", 'using Sea.Tides;\nnew Table(units: "m");', "Table has no parameter units"),
    ],
)
def test_a_call_that_does_not_fit(language, sample, message):
    assert faults(parameter, LIBRARIES[language] | fenced(language, sample)) == [message]


@pytest.mark.parametrize(
    "call", ["Table('m', days=2)", "Table(unit='m')", "Table(..., days=2)", "Table(**given)", "Table()"]
)
def test_a_call_that_fits_or_is_abridged(call):
    assert faults(parameter, TIDES | fenced("python", f"import tides\ntides.{call}")) == []


def test_keywords_that_are_passed_on_leave_a_function_open():
    files = TIDES | {"tides/more.py": "def fetch(**options):\n    return get(**options)"}
    assert faults(parameter, files | fenced("python", "from tides.more import fetch\nfetch(x=1)")) == []


def test_inline_code_is_judged_by_its_keywords_alone():
    page = "Use `tides.Table(days=2)`, or `tides.Table(weeks=2)`.\n"
    assert faults(parameter, TIDES | {"README.md": page}) == ["Table has no parameter weeks"]


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.py", 'def f(size):\n    """Do.\n\n    :param int size: a\n    :param count: b\n    """'),
        (
            "a.py",
            'def f(size):\n    """Do.\n\n    Args:\n        size (int): a\n            note: more\n'
            '        count: b\n\n    Returns:\n        x: y\n    """',
        ),
        (
            "a.py",
            'def f(size):\n    """Do.\n\n    Parameters\n    ----------\n    size, count : int\n'
            '        a\n\n    Returns\n    -------\n    x : int\n    """',
        ),
        (
            "a.js",
            "/**\n * @param {{a: number}} size a\n * @param size.a b\n * @param [count] c\n */\n"
            "function f(size) {}",
        ),
        (
            "A.java",
            "class A {\n/**\n * @param <T> t\n * @param size a\n * @param count b\n */\n"
            "<T> void f(int size) {} }",
        ),
        (
            "A.cs",
            'class A {\n/// <param name="size">a</param>\n/// <param name="count">b</param>\n'
            "void f(int size) {} }",
        ),
        ("a.rs", "/// # Arguments\n///\n/// * `size` - a\n/// * `count` - b\npub fn f(_size: u8) {}"),
    ],
)
def test_a_doc_comment_lists_a_parameter_that_is_not_there(path, source):
    found = {fact.subject: fact.state for fact in judged(parameter_comments.KIND, {path: source})}
    assert found == {"size": "holds", "count": "false"}


def test_the_one_parameter_without_an_entry_is_proposed():
    (fact,) = judged(parameter_comments.KIND, {"a.py": 'def f(size):\n    """:param count: b"""'})
    assert (fact.correction.text, fact.correction.is_certain) == ("size", False)


@pytest.mark.parametrize("parameters", ["**options", "*rest"])
def test_a_doc_comment_may_name_what_is_gathered(parameters):
    assert faults(parameter_comments, {"a.py": f'def f({parameters}):\n    """:param count: b"""'}) == []


def test_the_odd_one_out_of_a_table_of_parameters():
    rows = "".join(f"| `{name}` | x |\n" for name in ("unit", "days", "strict", "weeks"))
    page = f"## `Table`\n\n| Parameter | Meaning |\n|---|---|\n{rows}"
    assert faults(parameter_prose, TIDES | {"README.md": page}) == ["Table has no parameter weeks"]


def test_a_parameter_in_a_sentence_needs_a_slip_or_history():
    files = TIDES | {"README.md": "Give `tides.Table` the `weeks` argument, or `strikt=True`.\n"}
    assert faults(parameter_prose, files) == ["Table has no parameter strikt"]
    then = {"tides/table.py": "class Table:\n    def __init__(self, weeks): ..."}
    assert "Table has no parameter weeks" in faults(parameter_prose, files, then)


def test_a_signature_may_rename_what_is_given_by_position():
    page = "### `Table.height(time: number = 0): number`\n"
    facts = judged(parameter.KIND, LIBRARIES["ts"] | {"README.md": page})
    assert [fact.reason.name for fact in facts] == ["OPEN"]


def test_the_fields_of_a_directive():
    page = ".. class:: tides.Table\n\n   :param int days: How many.\n   :param weeks: How many.\n"
    assert faults(parameter_prose, TIDES | {"docs/api.rst": page}) == ["Table has no parameter weeks"]


def test_an_attribute_outlives_its_parameter():
    def source(name: str) -> dict[str, str]:
        return {
            "a.py": f'class A:\n """:param size: b"""\n def __init__(self, {name}):\n  self.size = {name}'
        }

    assert faults(parameter_comments, source("count")) == []
    assert faults(parameter_comments, source("count"), then=source("size")) == ["A has no parameter size"]
