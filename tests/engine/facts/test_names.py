"""Imports, dotted names and cross-references."""

import pytest

from hibi_engine.facts.kinds import name_members, name_openings
from hibi_engine.facts.kinds.name import KIND

from .judged import judged, states
from .test_samples import LIBRARIES, fenced

TIDES = LIBRARIES["python"]


def false_ones(files, then=None):
    return sorted(subject for subject, state in states(KIND, files, then).items() if state == "false")


@pytest.mark.parametrize(
    ("language", "sample"),
    [
        ("python", "import tides\ntable = tides.Table('m')\ntable.height(1)\ntable.depth(1)"),
        (
            "python",
            ">>> from tides import open_table\n>>> open_table('m').height(1)\n3\n"
            ">>> open_table('m').depth(1)",
        ),
        ("ts", "import { Table } from 'tides'\nconst t = new Table('m')\nt.height(1)\nt.depth(1)"),
        ("js", "const { openTable } = require('tides')\nconst t = openTable('m')\nt.height(1)\nt.depth(1)"),
        ("go", 't, err := tides.OpenTable("m")\nt.Height(1)\nt.Depth(1)'),
        ("rust", '# use tides::Table;\nlet t = Table::new("m");\nt.height(1);\ntides::depth(1);'),
        ("java", 'import org.sea.tides.Table;\nTable t = new Table("m");\nt.height(1);\nt.depth(1);'),
        ("csharp", 'using Sea.Tides;\nvar t = new Table("m");\nt.Height(1);\nt.Depth(1);'),
    ],
)
def test_a_variable_has_the_members_of_what_made_it(language, sample):
    found = states(KIND, LIBRARIES[language] | fenced(language, sample))
    by_member = {subject.rpartition(".")[2].lower(): state for subject, state in found.items()}
    assert (by_member["height"], by_member["depth"]) == ("holds", "false")


@pytest.mark.parametrize(
    ("language", "sample", "name"),
    [
        ("python", "from tides import Table, Chart", "Chart"),
        ("python", "import tides.charts", "tides.charts"),
        ("python", "tides.Chart()", "tides.Chart"),
        ("ts", "import { Table, Chart } from 'tides'", "Chart"),
        ("go", 'import sea "example.com/tides"\nvar c sea.Chart', "Chart"),
        ("rust", "use tides::{Table, Chart};", "tides.Chart"),
        ("java", "import org.sea.tides.Chart;", "org.sea.tides.Chart"),
    ],
)
def test_a_name_that_never_existed_is_false(language, sample, name):
    (subject,) = false_ones(LIBRARIES[language] | fenced(language, sample))
    assert subject.endswith(name)


@pytest.mark.parametrize(
    "sample",
    [
        "from other import Table\nTable().depth()",
        "class Table: pass\nTable().depth()",
        "import tides\nt = tides.Table('m')\nt.depth = 3\nprint(t.depth)",
        "import tides\nt = tides.Table('m')\ndef show(t):\n    t.depth()",
        "import tides\nt = tides.Table('m')\nt = load()\nt.depth()",
        "import tides\nfor t in tides.Table('m'):\n    t.depth()",
        ">>> import tides\n>>> tides.Table\ntides.Chart",
    ],
)
def test_what_is_not_the_projects_is_left_alone(sample):
    assert false_ones(TIDES | fenced("python", sample)) == []


def test_a_slip_has_its_evidence_and_correction():
    page = "Call `tides.Table.hieght()`.\n"
    (fact,) = (one for one in judged(KIND, TIDES | {"README.md": page}) if one.state == "false")
    assert (fact.message, fact.evidence.file, fact.evidence.line) == (
        "Table has no hieght",
        "tides/table.py",
        4,
    )
    assert (page[slice(*fact.correction.at)], fact.correction.text) == ("hieght", "height")


def test_roles_and_directives_are_resolved():
    page = """
        .. currentmodule:: tides

        See :class:`~tides.Table`, :meth:`Table.depth` and :func:`the other <tides.close_table>`.

        .. autoclass:: tides.Chart
    """
    assert false_ones(TIDES | {"docs/api.rst": page}) == ["Table.depth", "tides.Chart", "tides.close_table"]


def test_members_are_read_under_their_types_heading():
    page = "## `Table`\n\n* `.unit` - the unit\n* `def .height(hour)` - at an hour\n* `.depth` - below\n"
    found = states(name_members.KIND, TIDES | {"docs/api.md": page})
    assert (found["unit"], found["height"], found["depth"]) == ("holds", "holds", "false")


@pytest.mark.parametrize(
    ("language", "path", "comment"),
    [
        (
            "java",
            "src/main/java/org/sea/tides/Port.java",
            "package org.sea.tides;\n/** {@link Table#height(int)}, {@link Table#depth()} */\n"
            "public class Port {}",
        ),
        (
            "csharp",
            "src/Port.cs",
            'namespace Sea.Tides;\n/// <see cref="Table.Height"/> <see cref="Table.Depth"/>\n'
            "public class Port {}",
        ),
        (
            "rust",
            "src/port.rs",
            "use crate::Table;\n/// See [`Table::height`] and [it](crate::depth).\npub struct Port;",
        ),
        (
            "go",
            "port.go",
            "package tides\n\n// Port has [Table.Height] and [Table.Depth].\ntype Port struct{}\n",
        ),
    ],
)
def test_links_in_doc_comments_are_resolved_in_their_file(language, path, comment):
    (subject,) = false_ones(LIBRARIES[language] | {path: comment})
    assert subject.lower().endswith("depth")


def test_a_bare_name_is_false_only_if_it_was_ours():
    files = TIDES | {"README.md": "Raises `TideError`, or `OtherError`.\n"}
    assert false_ones(files) == []
    assert false_ones(files, then={"tides/errors.py": "class TideError(Exception): pass"}) == ["TideError"]


def test_file_names_and_loggers_are_no_members():
    files = TIDES | {
        "tides/log.py": "NAME = 'tides.Access'",
        "README.md": "See `tides.toml` and `tides.Access`.\n",
    }
    assert false_ones(files) == []


def test_another_projects_module_may_be_the_current_one():
    files = TIDES | {"docs/a.rst": ".. currentmodule:: other\n\nCall :func:`fetch_page`.\n"}
    assert false_ones(files, then={"tides/net.py": "def fetch_page(): ..."}) == []


def test_a_passage_may_say_what_is_not_there():
    assert (
        states(KIND, TIDES | {"README.md": "It does not have `tides.Chart`."})["tides.Chart"]
        == "COUNTEREXAMPLE"
    )


def test_a_long_name_with_a_letter_lost():
    files = {"a.py": "class ValidationResult: ...\nclass RouteOptions: ..."}
    assert false_ones(files | {"README.md": "A `ValiationResult`, with `RouterOptions`."}) == [
        "ValiationResult"
    ]


def test_a_go_comment_opens_with_an_earlier_name():
    source = "package a\n\n// OpenTable opens it.\nfunc OpenTideTable() {}\n"
    source += "\n// GitHub limits it.\nfunc Wait() {}\n"
    (fact,) = judged(name_openings.KIND, {"a.go": source})
    assert (fact.state, fact.correction.text) == ("false", "OpenTideTable")


def test_a_name_may_have_moved_to_another_package():
    page = "## Charts\n\nThe [charts](https://example.com) package has `TideChart`.\n\n"
    page += "## Tables\n\nUse `TideList`.\n"
    then = {"tides/old.py": "class TideChart: ...\nclass TideList: ..."}
    assert false_ones(TIDES | {"README.md": page}, then) == ["TideList"]


def test_a_metric_may_be_named_after_the_package():
    files = TIDES | fenced("python", "import tides", lead="It counts `tides.table.reads`.")
    assert false_ones(files) == []


def test_a_relative_import_is_of_the_readers_package():
    docstring = '"""Register it:\n\n>>> from .table import Special\n"""'
    assert false_ones(TIDES | {"tides/plugin.py": docstring}) == []


def test_a_page_may_import_one_name_from_either_of_two_modules():
    samples = ("import tides as t", "import tides.mini as t", "t.Table('m')")
    page = "".join(f"```python\n{sample}\n```\n\n" for sample in samples)
    assert false_ones(TIDES | {"tides/mini.py": "", "README.md": page}) == []


def test_a_package_is_named_like_a_namespace():
    files = LIBRARIES["csharp"] | {"Sea.Tides.Charts/a.txt": "", "README.md": "Add `Sea.Tides.Charts`."}
    assert false_ones(files) == []


def test_a_name_with_a_dollar_is_found_in_the_source():
    files = {"a.js": "check('$nearBy')", "README.md": "Use `$nearBy`."}
    assert states(KIND, files, then={"a.js": "function $nearBy() {}"}) == {"$nearBy": "IN_SOURCE"}


def test_a_word_in_a_doc_comment_that_has_left_the_source():
    files = {"a.py": 'def f():\n    """Run it after load_table and read_me."""'}
    assert false_ones(files, then={"b.py": "def load_table(): ..."}) == ["load_table"]


def test_a_module_of_the_current_one_may_be_named_like_another_projects():
    page = ".. currentmodule:: tides\n\nUse :class:`asyncio.Queue`.\n"
    assert false_ones(TIDES | {"tides/asyncio.py": "", "docs/a.rst": page}) == []


def test_a_listed_member_may_be_an_heirs():
    source = "class Base:\n a = b = c = 1\nclass Table(Base):\n d = 1"
    page = "## `Base`\n\n- `.a`\n- `.b`\n- `.c`\n- `.d`\n"
    assert states(name_members.KIND, {"a.py": source, "README.md": page})["d"] == "holds"


def test_a_sentence_may_name_another_library():
    files = TIDES | {"README.md": "The `waves` library has `table.unit_of`."}
    then = {"tides/table.py": "class Table:\n    unit_of = 1"}
    assert states(KIND, files, then) == {"table.unit_of": "FOREIGN"}


def test_running_text_may_put_a_name_in_the_plural():
    source = "package tides\n\n// Port has many tides.Tables and one tides.Chart.\ntype Port struct{}\n"
    assert false_ones(LIBRARIES["go"] | {"port.go": source}) == ["tides.Chart"]
