"""The reader agrees with a format's own parser on what is prose, what is code and what is hidden."""

import itertools
from pathlib import Path

import pytest

from tests.engine.formats import oracles

TEXT = "some words stand\n"
MARKDOWN = [
    TEXT,
    "# a title here\n",
    "```\nfenced words here\n\n<!-- still fenced\n```\n",
    "````\n```\nnested fence here\n````\n",
    "~~~\n```\n    ~~~\ntilde fence here\n~~~\n",
    "- an item\n\n  ```\n  never closed here\n",
    "> ```\n> quoted fence here\n",
    "> quoted words here\n",
    "***\n\n    indented words <!--\n",
    "<!-- a comment\n\n```\nspans blocks here\n-->\n",
    "a `<!--` spans nothing `-->` and <!-- these words --> but\n",
    "a ~~ spaced ~~ and ~~these struck words~~ and \\<!-- those escaped -->\n",
    "<div><!--\n\nhidden words here\n\n</div>-->\n",
    "- <!--\n  hidden words here\n\n  -->\n",
    "[//]: # (a comment here\nwraps along here)\n",
    "<script>\n\nscripted words here\n</script>\n",
    "| a table | b |\n|-|-|\n| `|` cells here | c |\n",
]
RST = [
    TEXT,
    "A title here\n============\n",
    ".. a comment here\n\n   which goes along\n",
    "..\n   below these dots\n",
    "..\n\n   quoted words here\n",
    ".. note:: noted words here\n",
    ".. note ::\n\n   noted words here\n",
    ".. note:\n\n   single colon here\n",
    ".. [[[tool\n   hidden words here\n",
    ".. [1] footnote words here\n",
    "these words lead::\n\n   .. literal words here\n",
    "so::\n\n$ prompt words here\n",
    ".. code-block:: python\n\n   .. coded words here\n",
    "- .. hidden words here\n",
    ">>> doctest words here\n",
    "a <!-- shown words --> and ~~ these words ~~ stay\n",
]


@pytest.mark.parametrize(
    ("path", "parts", "parser"),
    [("a.md", MARKDOWN, oracles.by_markdown_it), ("a.rst", RST, oracles.by_docutils)],
    ids=["markdown-it", "docutils"],
)
def test_each_construct_beside_others(path, parts, parser):
    pairs = itertools.product(parts, parts if path == "a.md" else parts[:3])
    for one, other in pairs:
        content = oracles.marked(f"{one}\n{other}\n{TEXT}")
        classes = parser(content)
        assert "prose" in classes.values()
        assert oracles.disagreements(path, content, classes) == [], content


def test_the_manual():
    pages = [*(Path(__file__).parents[3] / "docs").glob("*.md")]
    assert pages
    for page in pages:
        content = oracles.marked(page.read_text("utf-8"))
        assert oracles.disagreements(page.name, content, oracles.by_markdown_it(content)) == [], page.name
