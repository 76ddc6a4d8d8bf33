import pytest

from hibi_engine.facts.dismissals import dismissals
from hibi_engine.facts.reading import read_page
from hibi_engine.facts.successors import successor
from hibi_engine.text import Text

PAGE = """# Pot

Use it so:

```python title="a.py"
boil()
```

## Options

- `lid`: keeps heat in. Use [`close`](#close).
  - `inner`
- `spout`

| Name | Default |
|---|---|
| `size` | `2` |
"""


def page_of(content, path="a.md"):
    return read_page(Text(path, content))


def test_a_page_has_its_passages_lists_and_tables():
    page = page_of(PAGE)
    assert all(PAGE[slice(*passage.at)] == passage.text for passage in page.passages)
    (sample,) = page.of_kind("sample")
    assert (sample.language, sample.before.text, sample.headings[0].text) == ("python", "Use it so:", "Pot")
    outer, inner = page.lists
    assert [[len(item), item[0].code[0].text] for item in outer.items] == [[2, "lid"], [1, "spout"]]
    assert outer.items[0][1].code[0].is_linked
    assert inner.items[0][0].parents[0] is outer.items[0][0]
    (table,) = page.tables
    assert [[cell.text for cell in row] for row in (table.header, *table.rows)] == [
        ["Name", "Default"],
        ["`size`", "`2`"],
    ]


def test_only_doc_comments_are_read_and_each_knows_its_definition():
    code = '"""Top."""\n\n# A remark.\n'
    code += 'class Pot:\n    def boil(self):\n        """Heats `it`."""\n        x = """Data."""\n'
    assert [(one.definition, one.text) for one in page_of(code, "a.py").passages] == [
        ("", "Top."),
        ("Pot.boil", "Heats `it`."),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "`old` was removed. Use `old` never.",
        "## Migrating from 1.x\n\n### Pots\n\nCall `old`.",
        "We would have preferred `old`.",
        "These are deprecated:\n\n- `old`",
        "It used to be so:\n\n```\nold\n```",
        "| Old name | New name |\n|---|---|\n| `old` | `new` |",
        "```diff\n-old\n```",
    ],
)
def test_passages_about_the_past(content):
    page = page_of(f"{content}\n\n# Now\n\nCall `present`.")
    assert {one.is_past for one in page.passages if "old" in one.text} == {True}
    assert not page.passages[-1].is_past


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("a.md", "<!-- hibi-dismiss: on purpose -->\nOne. HIDDEN.\n\nSHOWN"),
        ("a.md", "- SHOWN\n- HIDDEN <!-- hibi-dismiss: on purpose -->\n- SHOWN"),
        ("a.md", "<!-- hibi-dismiss: on purpose -->\n\n- one\n- HIDDEN\n\nSHOWN"),
        ("a.md", "<!-- hibi-dismiss: on purpose -->\n```\na\n\nHIDDEN\n```\nSHOWN"),
        ("a.mdx", "{/* hibi-dismiss: on purpose */}\n\nHIDDEN\n\nSHOWN"),
        ("a.rst", "SHOWN\n\n.. hibi-dismiss: on purpose\n\nHIDDEN\n\nSHOWN"),
        ("a.adoc", "// hibi-dismiss: on purpose\nHIDDEN\n\nSHOWN"),
        ("a.py", '# hibi-dismiss: on purpose\ndef a():\n    """HIDDEN"""\ndef b():\n    """SHOWN"""\n'),
        (
            "a.go",
            "package a\n\n// HIDDEN\n// hibi-dismiss: on purpose\nfunc A() {}\n\n// SHOWN\nfunc B() {}\n",
        ),
    ],
)
def test_a_dismissal_covers_what_it_stands_beside(path, content):
    (dismissal,) = dismissals(page_of(content, path))
    assert dismissal.reason == "on purpose"
    assert dismissal.hides("x", (content.index("HIDDEN"),) * 2)
    assert not any(dismissal.hides("x", (at, at)) for at in (content.index("SHOWN"), content.rindex("SHOWN")))


def test_a_dismissal_can_name_its_subject_or_cover_the_page_and_a_quoted_one_is_none():
    content = "A.\n\n<!-- hibi-dismiss-page `a::b`: planned -->\n\nWrite `<!-- hibi-dismiss: why -->`.\n"
    (dismissal,) = dismissals(page_of(content))
    assert dismissal.hides("a::b", (0, 1)) and not dismissal.hides("a", (0, 1))


@pytest.mark.parametrize(
    ("name", "before", "after", "new"),
    [
        ("fetch", "def fetch(url, wait):", "def get(url, wait):", "get"),
        (
            "--dry",
            'option("--dry", help="Do nothing")',
            'option("--pretend", help="Do nothing")',
            "--pretend",
        ),
        ("max_retry", "max_retry = 1", "max_retries: int = 2", "max_retries"),
        ("frame", "def write(frame):", "def write(self):", ""),
        ("fetch", "def fetch(url):", "def other(a, b):", ""),
    ],
)
def test_the_successor_of_a_name(name, before, after, new):
    assert successor(name, before, after) == new
