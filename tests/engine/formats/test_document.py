import random

import pytest

from hibi_engine.formats import read
from hibi_engine.formats.inline import code_spans
from hibi_engine.text import Text


def document(path, content):
    return read(Text(path, content))


def outline(path, content):
    """A line for each block that is no mere markup, indented by its depth."""
    found = document(path, content)
    return [
        " " * len([*block.ancestors()])
        + " ".join(filter(None, (block.kind, block.name, block.argument, block.language)))
        for block in found.blocks
        if block.kind != "markup"
    ]


@pytest.mark.parametrize(
    ("path", "content", "expected"),
    [
        (
            "a.md",
            "---\na: 1\n---\n# T {#top}\n\n- a\n  - b\n- c\n\n  ```py title=x\n  x\n  ```\n\n## U\n\n"
            '!!! note "Hi"\n    Body\n\nTerm\n: means\n\n# V\n\n[s]: <to.md>\n',
            "front-matter yaml|heading top| list|  item -|   list|    item -|  item -|   code py title=x py"
            "| heading|  directive note Hi|   paragraph|  term Term|   list|    item :"
            "|heading| link-definition s to.md",
        ),
        (
            "a.mdx",
            '<Tabs>\n  <Tab\n    title="a"\n  >\n    Text\n\n    ```sh\n    x\n    ```\n  </Tab>\n</Tabs>\n\n'
            ":::tip\nMore\n:::\n\nEnd\n",
            "tag Tabs| tag Tab|  paragraph|  code sh sh|directive tip| paragraph|paragraph",
        ),
        (
            "a.rst",
            "Text\n\n===\nTop\n===\n\n.. _here:\n\n"
            "Sub\n---\n\n.. function:: f(a,\n      b)\n\n   :param a: One\n\n"
            ".. code-block:: python\n   :caption: x\n\n   a = 1\n\nterm\n   means\n",
            "paragraph|heading| label here| heading|  directive function f(a, b)|   field param a"
            "|  directive code-block python|   code code-block python|  term term|   paragraph",
        ),
        (
            "a.adoc",
            "= T\n\n[[here]]\n== U\n\n* a\n** b\n+\n[source,java]\n----\nx\n----\n* c\n\ninclude::b.adoc[]\n",
            "heading| label here| heading|  list|   item *|    list|     item **|      code java|   item *"
            "|  directive include b.adoc",
        ),
        (
            "a.py",
            'def f():\n    """Do.\n\n    Args:\n'
            '        a (int): One\n        b: Two\n\n    >>> f()\n    """\n',
            "source-comment docstring| paragraph| term Args:|  field a|  field b| code pycon",
        ),
    ],
)
def test_blocks_have_their_parents(path, content, expected):
    assert outline(path, content) == expected.split("|")


@pytest.mark.parametrize(
    ("path", "content", "expected"),
    [
        ("a.md", "``a`b`` and `` `c` ``", [("code", "a`b", ""), ("code", "`c`", "")]),
        ("a.md", '[![i](p.png)](<q r.md> "t")', [("link", "![i](p.png)", "q r.md"), ("image", "i", "p.png")]),
        ("a.md", "`[a](b)` [c][d] \\[e](f)", [("code", "[a](b)", ""), ("reference", "c", "d")]),
        ("a.md", "See https://a.test/b.", [("link", "https://a.test/b", "https://a.test/b")]),
        ("a.md", "A <a href='b.md'>", [("tag", "href='b.md'", ""), ("link", "", "b.md")]),
        ("a.md", "{func}`a.b`", [("role", "a.b", "a.b")]),
        ("a.rst", ":ref:`it <top>`, `x <http://y>`_", [("role", "it", "top"), ("link", "x", "http://y")]),
        ("a.adoc", "<<top,it>> link:b.html[b]", [("link", "it", "top"), ("link", "b", "b.html")]),
        ("a.java", "/** {@link A#b(int) it} {@code x} */", [("role", "it", "A#b(int)"), ("code", "x", "")]),
        ("a.cs", '/// See <see cref="A.B"/> too', [("role", "A.B", "A.B")]),
    ],
)
def test_inline_markup(path, content, expected):
    found = document(path, content)
    inlines = [inline for block in found.blocks for inline in found.inlines(block)]
    assert [(inline.kind, inline.text, inline.target) for inline in inlines] == expected
    assert all(content.startswith(inline.target, inline.at) for inline in inlines)


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("a.md", "| a | b |\n|---|:-:|\n| 1 | x y |\n"),
        ("a.md", "a | b\n--- | ---\n1 | x y\n"),
        ("a.md", "<table>\n<tr><th>a</th><th>b</th></tr>\n<tr><td>1<td>x\ny</td></tr>\n</table>\n"),
        ("a.rst", "=== ===\na   b\n=== ===\n1   x\n    y\n=== ===\n"),
        ("a.rst", "+---+---+\n| a | b |\n+===+===+\n| 1 | x |\n|   | y |\n+---+---+\n"),
        ("a.rst", ".. list-table::\n   :header-rows: 1\n\n   * - a\n     - b\n   * - 1\n     - x y\n"),
        ("a.adoc", "|===\n|a |b\n\n|1\n|x\ny\n|===\n"),
        ("a.adoc", '[%header,cols="1,2"]\n|===\n|a\n|b\n|1 |x y\n|===\n'),
    ],
)
def test_every_kind_of_table_has_the_same_cells(path, content):
    (table,) = document(path, content).tables
    rows = [[cell.text for cell in row.cells] for row in (table.header, *table.rows)]
    assert rows == [["a", "b"], ["1", "x y"]]


def test_a_heading_has_its_level_and_its_plain_text():
    found = document("a.md", "## The *big* [`a_b`](c.md) &amp; <b>co</b>\n\nTop\n===\n")
    assert [(block.level, found.plain(block)) for block in found.blocks] == [
        (2, "The big a_b & co"),
        (1, "Top"),
    ]


def test_code_loses_its_margin_and_keeps_its_nesting():
    found = document("a.md", "> ```\n> if a:\n>     b\n> ```\n\n- ```\n  > c\n  ```\n")
    assert [found.code(block) for block in found.blocks if block.kind == "code"] == ["if a:\n    b", "> c"]


def test_a_code_span_ends_at_the_next_run_of_as_many_backticks():
    text = "`a``b` \\`c ```d` ``e``"
    assert [text[start:end] for start, end, _ in code_spans(text)] == ["`a``b`", "``e``"]


PARTS = [
    *[
        "\n",
        "\n",
        "\n\n",
        " ",
        "    ",
        "\t",
        "word",
        "- ",
        "** ",
        "1. ",
        ": ",
        "> ",
        "# ",
        "= ",
        "===",
        "----",
    ],
    *["```", "`", "|", "|-|-|", "|===", "+--+", "== ==", "<!--", "-->", "<A", '<Note a="b">', "</Note>"],
    *["<pre>", "</pre>", "<table>", "<td>", "{/*", "*/}", "//", ".. ", ".. a:: f(", ".. _a:", "::", ":a: "],
    *["[", "](b)", "[a]: b", "[comment]", "!!! a", ":::", "~~", "\\", "字。", ">>> ", "{@code "],
]


@pytest.mark.parametrize(
    ("path", "start"),
    [
        ("a.md", ""),
        ("a.mdx", ""),
        ("a.rst", ""),
        ("a.adoc", ""),
        ("a.txt", ""),
        ("a.py", '"""'),
        ("a.c", "/*"),
    ],
)
def test_any_text_gives_blocks_in_order_with_their_markup_inside_them(path, start):
    rng = random.Random(path)
    for _ in range(400):
        content = start + "".join(rng.choices(PARTS, k=rng.randrange(40)))
        found = document(path, content)
        starts = [block.start for block in found.blocks]
        assert starts == sorted(starts) and len(found.shown) == len(content), content
        for block in found.blocks:
            assert all(block.start <= one.start < one.end <= block.end for one in found.inlines(block)), (
                content
            )
        assert all(row.start <= row.end for table in found.tables for row in table.rows), content


@pytest.mark.parametrize("path", ["a.md", "a.mdx", "a.rst", "a.adoc", "a.txt"])
def test_spaces_at_the_ends_of_lines_change_no_block(path):
    rng = random.Random(path)
    lines = [
        "",
        "",
        "Text",
        "So::",
        "  deep",
        "- a",
        "+",
        "[[id]]",
        "[source]",
        "----",
        "```",
        "====",
        "..",
        "| a |",
    ]
    lines += ["|===", ".. note::", ":::tip", ":::", "///", "[a]: b", "<Note>", "# T", "import a from 'a'"]
    for _ in range(300):
        chosen = rng.choices(lines, k=8)
        assert outline(path, "  \n".join(chosen)) == outline(path, "\n".join(chosen)), chosen
