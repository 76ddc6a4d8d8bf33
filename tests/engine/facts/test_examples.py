"""Samples that do not parse, lack an import, or have left their source file."""

import pytest

from hibi_engine.facts.kinds import example_imports, example_source, example_syntax

from .judged import judged, states
from .test_samples import LIBRARIES, fenced


@pytest.mark.parametrize(
    ("language", "before", "slip", "mended", "after"),
    [
        ("python", "f({\n    'a': g()", "", ",", "\n    'b': 2\n})"),
        ("pycon", ">>> f(g(1)", "", ")", "\n3\n>>> h()"),
        ("js", "a.b", ".", "", " = 1\nf(a)"),
        ("ts", "@Join({\n  name: 'a'", "", ",", " // why\n  size: 1,\n})\nclass A {}"),
        ("go", 'func main() {\n\tr.Run(":80', "", '"', ")\n}"),
        ("go", 'r := New()\nr.Load("a")', ")", "", ""),
        ("rust", "let a = f(g(1)", "", ")", ";\nlet b = 2;"),
        ("java", '@Option(names = {"-v"', "", "}", ") boolean verbose;"),
        ("java", 'class A {\n  @Option(names = "-v")', ";", "", "\n  int size;\n}"),
        ("csharp", "F(o => {\n  o.A = 1;\n}", "", ")", ";\nG();"),
        ("json", '{\n  "a": 1', "", ",", '\n  "b": 2\n}'),
        ("toml", "[a]\nformat = 'x", "", "'", "\nb = 1"),
    ],
)
def test_one_slip_is_found_and_mended(language, before, slip, mended, after):
    files = fenced(language, before + slip + after)
    (fact,) = judged(example_syntax.KIND, files)
    page, (start, end) = files["README.md"], fact.correction.at
    assert fact.state == "false"
    assert {"README.md": page[:start] + fact.correction.text + page[end:]} == fenced(
        language, before + mended + after
    )


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "def connect(host, port)"),
        ("python", "connect(<host>, port=1"),
        ("python", "$ pip install tides"),
        ("js", "retries: 3,\ndelay: 5"),
        ("js", "function f() {\n  g()"),
        ("js", "f(a ...)"),
        ("java", "Rule rule = all().should()./*your rule*/\ncheck(rule);"),
        ("jsx", "function A() {\n  return (\n    //...\n  )\n}"),
        ("ts", "const a: T = /* yours */;\nf(a);"),
        ("ts", "height(hour: number): number"),
        ("go", "Unit string\nDays int"),
        ("rust", "# fn main() {\nlet a = 1;\n# }"),
        ("java", "table.height(1)\ntable.height(2)"),
        ("json", '"a": 1, // why\n"b": [2,],'),
        ("json", '{\n  "a": 1\n  ...\n}'),
        ("toml", "a = 1\na = 2"),
        ("yaml", "a: {{ value }}\n- b"),
    ],
)
def test_fragments_and_sketches_are_not_false(language, code):
    (fact,) = judged(example_syntax.KIND, fenced(language, code))
    assert fact.state != "false"


def test_a_sample_may_be_wrong_on_purpose():
    files = fenced("json", '{\n  "a": 1\n  "b": 2\n}', lead="This is invalid:")
    assert list(states(example_syntax.KIND, files).values()) == ["COUNTEREXAMPLE"]


def test_a_name_that_the_page_never_imports():
    files = LIBRARIES["ts"] | fenced("ts", "import { openTable } from 'tides'\nnew Table('m')\nnew Chart()")
    assert states(example_imports.KIND, files) == {"Table": "false"}
    files["README.md"] += "\n```ts\nimport { Table } from 'tides'\n```\n"
    assert states(example_imports.KIND, files) == {}


def test_a_sample_without_imports_leaves_them_out_on_purpose():
    assert states(example_imports.KIND, LIBRARIES["ts"] | fenced("ts", "new Table('m')")) == {}


def test_a_copy_of_a_file_that_has_changed():
    code = "import tides\ntable = tides.Table('m')\nprint(table.height(1))"
    page = fenced('python title="examples/first.py"', code)
    then = {"examples/first.py": f"{code}\nprint('done')\n"}
    now = {"examples/first.py": code.replace("height(1)", "height(1, 0)")}
    assert states(example_source.KIND, page | then) == {"examples/first.py": "holds"}
    assert states(example_source.KIND, page | now) == {"examples/first.py": "PLACEHOLDER"}
    assert states(example_source.KIND, page | now, then) == {"examples/first.py": "false"}


def test_a_sample_may_import_only_what_is_new():
    sample = "import { openTable } from 'tides'\nopenTable('m')\nnew Table('m')"
    assert states(example_imports.KIND, LIBRARIES["ts"] | fenced("ts", sample)) == {}


def test_a_yaml_key_without_its_colon():
    (fact,) = judged(example_syntax.KIND, fenced("yaml", "a:\n  api_url: x\n  get_url y z\n\n  b: 1"))
    assert (fact.state, fact.correction.text) == ("false", "  get_url: ")


@pytest.mark.parametrize(("language", "code"), [("js", "f({\n  a: 1\n});\ng();"), ("json", '{\n  "a": 1\n}')])
def test_a_sample_in_a_block_quote(language, code):
    page = "".join(f"> {line}\n" for line in (f"```{language}", *code.split("\n"), "```"))
    assert list(states(example_syntax.KIND, {"README.md": page}).values()) == ["holds"]
