import random

import pytest

from hibi_engine import prose
from hibi_engine.model import Target
from hibi_engine.text import Text


def regions(path, content):
    text = Text(path, content)
    return [(region.kind, text.slice(region.span)) for region in prose.regions(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Use a pool, e.g. Redis, i.e. Not files.", "It is fast."],
        ["Version 1.2.3 adds os.path support.", "Version 2.0 drops it."],
        ["Call `stop. Now!` to end.", "Or [wait. Then](a.md) go."],
        ["It waits approx. 5 sec. per part, etc.", "Then it stops."],
        ['It says "done."', "Really?", "Yes!"],
        ["It is done.", "`close` ends it.", "npm is next."],
        ["It works 🎉.", "🚀 Try it."],
        ["הוא מנסה שוב.", "אחר כך הוא עוצר."],
        ["هل يعيد المحاولة؟", "نعم يعيدها."],
        ["Cafe\u0301 is open.", "E\u0301teignez tout."],
    ],
)
@pytest.mark.parametrize("gap", [" ", "\t", "\n", "  "])
def test_sentences(sentences, gap):
    assert regions("a.md", gap.join(sentences)) == [("sentence", sentence) for sentence in sentences]


def test_wrapping_never_moves_the_end_of_a_sentence():
    rng = random.Random(1)
    words = [
        "It",
        "waits",
        "waits.",
        "e.g.",
        "etc.",
        "v1.2.",
        "`a. B`",
        "[a. B](c)",
        "**No.**",
        "Why?",
        "(so.)",
        "é.",
    ]
    for _ in range(500):
        flat = " ".join(["Start", *rng.choices(words, k=12)])
        wrapped = "".join(rng.choice(" \n") if char == " " else char for char in flat)
        assert [text.replace("\n", " ") for _, text in regions("a.md", wrapped)] == [
            text for _, text in regions("a.md", flat)
        ]


def test_sentences_without_spaces():
    assert [text for _, text in regions("a.md", "最多重试1.5次。然后呢？上限は１．５秒．放弃！")] == [
        "最多重试1.5次。",
        "然后呢？",
        "上限は１．５秒．",
        "放弃！",
    ]


@pytest.mark.parametrize(
    ("path", "content"),
    [
        (
            "a.md",
            "---\ntitle: T\n---\n# Title\n\nOne. Two.\n\n- Item\n\n| a | b |\n|---|---|\n\n```\ncode\n```\n",
        ),
        (
            "a.mdx",
            "import A from 'a'\n\n# Title\n\n<Tip>\nOne. Two.\n</Tip>\n\n"
            "1. Item\n\n| a | b |\n\n~~~\ncode\n~~~",
        ),
        (
            "a.adoc",
            "= Title\n:toc:\n\nOne.\nTwo.\n\n* Item\n\n|===\n| a | b |\n|===\n\n[source]\n----\ncode\n----\n",
        ),
    ],
)
def test_regions_of_a_document(path, content):
    assert regions(path, content) == [
        ("heading", "Title"),
        ("sentence", "One."),
        ("sentence", "Two."),
        ("list-item", "Item"),
        ("table-row", "| a | b |"),
        ("code-block", "code"),
    ]


def test_regions_of_restructured_text():
    content = "Title\n=====\n\n.. a comment\n\n.. image:: a.png\n   :width: 9em\n\n"
    content += ".. note::\n   One.\n\n#. Item\n\nLike so::\n\n    a. B\n"
    assert regions("a.rst", content) == [
        ("heading", "Title"),
        ("sentence", "One."),
        ("list-item", "Item"),
        ("sentence", "Like so::"),
        ("code-block", "    a. B"),
    ]


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("a.py", '#!/bin/python\nurl = "a # b"  # One.\n\ndef f():\n    """Two. Three."""\n'),
        ("a.ts", 'const url = "http://a"; // One.\n/**\n * Two.\n * Three.\n */\nconst b = `/* c */`;\n'),
        ("a.rs", "//! One.\n\n/// Two. Three.\nfn f<'a>(b: &'a str) {}\n"),
        ("a.sh", "echo $# # One.\n\n# Two.\n# Three.\n"),
    ],
)
def test_regions_of_a_source_file_are_its_comments(path, content):
    assert [text for _, text in regions(path, content)] == ["One.", "Two.", "Three."]


def test_words_set_comment_markers_aside_and_keep_signs():
    expected = ["Waits", "-1", "or", "2*3", "a_b"]
    assert prose.words("# Waits -1\n# or 2*3 `a_b`.") == expected
    assert prose.words("/**\n * Waits -1 *or*\n * 2*3 a_b.\n */") == expected
    assert prose.words('"""Waits -1 or 2*3 a_b."""') == expected


def test_sentence_is_one_line_without_markers():
    side = prose.pin(Text("a.go", "// It retries\n// `5` times.\n"), Target(lines=(1, 1)))
    assert prose.sentence(side) == "It retries `5` times."


def test_documents_are_one_family():
    paths = ["a.md", "b/A.RST", "README", "requirements.txt", "a.py", "md"]
    assert [prose.is_document(path) for path in paths] == [True, True, True, False, False, False]
    assert prose.family("a.md") == prose.family("a.rst") != prose.family("a.py")
