import ast
import random

import pytest
from markdown_it import MarkdownIt

from hibi_engine.banner import (
    HEADLINE,
    Why,
    lifecycle_notice,
    more_notice,
    sentence_notice,
    with_banner,
    without_banner,
)

NONCE = "5eed1234"
NOTICES = [sentence_notice("It retries `MAX_RETRIES` times, as max_parts does.", Why.CODE)]
PATHS = ["a.md", "a.mdx", "AGENTS.md", "a.rst", "a.adoc", "a.txt", "a.py", "a.ts", "a.css", "a.html"]
HOSTILE = [
    *["-->", "<script>", "<img src=x onerror=y>", "[a](http://b.example)", "![", "](x)", "`", "``", "\\"],
    *["*", "_"],
    *["\n", "\r", "\u2028", "\x1b[2J", "# ", "- ", "1. ", "> ", "    ", "```", "|", "&lt;", "*/", "{x}"],
    *["~~", "a", " "],
    f"<!-- HIBI:END v1 {NONCE} -->",
]


def test_a_markdown_banner():
    assert with_banner("a.md", "# Title\n", NONCE, NOTICES) == (
        f"<!-- HIBI:BEGIN v1 {NONCE} -->\n\n> [!WARNING]\n> {HEADLINE}\n>\n> - {NOTICES[0]}\n\n"
        f"<!-- HIBI:END v1 {NONCE} -->\n\n# Title\n"
    )


@pytest.mark.parametrize("path", ["AGENTS.md", "docs/CLAUDE.md"])
def test_a_file_for_agents_gets_one_line(path):
    lines = with_banner(path, "", NONCE, ["One.", "Two."]).split("\n")
    assert [line for line in lines if line and "HIBI:" not in line] == [f"{HEADLINE} One.; Two."]


@pytest.mark.parametrize(
    ("path", "head", "shows"),
    [
        ("a.md", "\ufeff", "> [!WARNING]"),
        ("a.md", "\ufeff---\r\ntitle: T\r\n---\r\n", "> [!WARNING]\r\n"),
        ("a.mdx", "+++\ntitle = 'T'\n+++\n", "{/* HIBI:BEGIN"),
        ("a.rst", ":orphan:\n\n", ".. warning::"),
        ("a.adoc", "= Title\n:toc:\n\n", "[WARNING]"),
        ("a.py", "#!/usr/bin/env python\n# coding: utf-8\n", "# WARNING"),
        ("a.html", "<!DOCTYPE html>\n", "<!-- WARNING"),
    ],
)
def test_it_goes_after_what_must_stay_first(path, head, shows):
    written = with_banner(path, head + "Body", NONCE, NOTICES)
    assert written.startswith(head) and written.endswith("\nBody")
    assert "HIBI:BEGIN" in written[len(head) :].split("\n")[0]
    assert shows in written


@pytest.mark.parametrize(("path", "content"), [("a.json", "{}"), ("a.php", "<p>Hi</p>")])
def test_a_file_with_no_place_for_a_remark_gets_none(path, content):
    assert with_banner(path, content, NONCE, NOTICES) == content


def test_a_banner_with_another_nonce_is_left_alone():
    quoted = with_banner("a.md", "Body\n", "0ther", NOTICES)
    assert without_banner("a.md", with_banner("a.md", quoted, NONCE, NOTICES), NONCE) == quoted


@pytest.mark.parametrize(("path", "fence"), [("a.md", "```"), ("a.mdx", "~~~"), ("a.adoc", "----")])
def test_a_pasted_example_of_this_repositorys_banner_is_left_alone(path, fence):
    page = f"It looks like this:\n\n{fence}\n{with_banner(path, '', NONCE, NOTICES)}{fence}\n"
    assert without_banner(path, with_banner(path, page, NONCE, NOTICES), NONCE) == page


def test_a_banner_is_still_removed_once_text_is_put_above_it():
    above = "# Title\n\n```\ncode\n```\n\n"
    assert (
        without_banner("a.md", above + with_banner("a.md", "Body\n", NONCE, NOTICES), NONCE)
        == above + "Body\n"
    )


def test_a_lone_marker_takes_no_text_with_it():
    page = f"<!-- HIBI:BEGIN v1 {NONCE} -->\n\nBody\n"
    assert without_banner("a.md", with_banner("a.md", page, NONCE, NOTICES), NONCE) == page


def test_the_originals_banner_is_removed():
    body = "Stale\n[doc:changed] (prop_1) It is."
    page = f"<!--\nHIBI:BEGIN v1 {NONCE}\n{body}\nHIBI:END v1 {NONCE} sha=0a1b2c3d\n-->\n\nBody\n"
    assert without_banner("a.md", page, NONCE) == "Body\n"


@pytest.mark.parametrize("path", PATHS)
def test_writing_twice_changes_nothing_and_removal_restores_the_text(path):
    rng = random.Random(path)
    lines = [
        "",
        "",
        "Body",
        "---",
        "---",
        "title: T",
        "#!/bin/sh",
        "= Title",
        ":toc:",
        "<!--",
        "-->",
        "  x",
        "```",
    ]
    for _ in range(300):
        ends = rng.choice([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n", "\r"]])
        content = rng.choice(["", "\ufeff"]) + "".join(
            rng.choice(lines) + rng.choice(ends) for _ in range(rng.randrange(6))
        )
        content = content.rstrip("\r\n") if rng.random() < 0.4 else content
        notices = [sentence_notice("".join(rng.choices(HOSTILE, k=5)), why) for why in rng.sample([*Why], 2)]
        notices += rng.sample(
            [lifecycle_notice("superseded", "a_b*.md"), lifecycle_notice("archived", ""), more_notice(1200)],
            1,
        )
        written = with_banner(path, content, NONCE, notices)
        assert written.count("HIBI:BEGIN") == 1
        assert with_banner(path, with_banner(path, written, NONCE, NOTICES), NONCE, notices) == written
        assert without_banner(path, written, NONCE) == with_banner(path, written, NONCE, []) == content
        if ends == ["\r\n"] and "\n" in content:
            assert written.count("\n") == written.count("\r\n")


def test_rendered_markdown_shows_each_notice_as_text_and_the_page_as_it_was():
    rng, markdown = random.Random(1), MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for _ in range(400):
        notice = "".join(rng.choices(HOSTILE, k=6)) + "end"
        written = with_banner("a.md", "# Title\n", NONCE, [notice])
        tokens = [token for token in markdown.parse(written) if token.nesting >= 0]
        assert [token.type.removesuffix("_open") for token in tokens] == [
            *["html_block", "blockquote", "paragraph", "inline", "bullet_list", "list_item", "paragraph"],
            *["inline"],
            *["html_block", "heading", "inline"],
        ], notice
        assert HEADLINE in tokens[3].content
        assert {child.type for child in tokens[7].children} <= {"text", "code_inline"}, notice
        assert tokens[7].children[-1].content.endswith("end")


def test_a_notice_cannot_break_out_of_a_comment():
    notices = ["a\nimport os", "*/ b /*", "--> <script>"]
    assert ast.dump(ast.parse(with_banner("a.py", "x = 1\n", NONCE, notices))) == ast.dump(ast.parse("x = 1"))
    for path, closer in (("a.css", "*/"), ("a.html", "-->")):
        lines = with_banner(path, "", NONCE, notices).strip().split("\n")
        assert all(line.index(closer) == len(line) - len(closer) for line in lines)


@pytest.mark.parametrize("eol", ["\n", "\r\n"])
@pytest.mark.parametrize("path", PATHS)
def test_a_line_typed_anywhere_in_a_banner_outlives_it(path, eol):
    lines = with_banner(path, f"Body{eol}", NONCE, NOTICES).split(eol)
    end = next(at for at, line in enumerate(lines) if "HIBI:END" in line)
    for typed in ("My own words.", '> - "Mine" (really)', "   - and 3 others", "# TODO: ask"):
        for at in range(1, end + 1):
            page = eol.join([*lines[:at], typed, *lines[at:]])
            kept = f"{typed}{eol}{eol}Body{eol}"
            assert without_banner(path, page, NONCE) == kept
            assert with_banner(path, page, NONCE, [more_notice(2)]) == with_banner(
                path, kept, NONCE, [more_notice(2)]
            )


@pytest.mark.parametrize(
    ("path", "kept"),
    [("a.md", "> Ask Kim."), ("AGENTS.md", "Ask Kim."), ("a.py", "# Ask Kim."), ("a.txt", "Ask Kim.")],
)
def test_words_typed_after_a_notice_are_kept(path, kept):
    page = with_banner(path, "Body\n", NONCE, NOTICES).replace("has changed)", "has changed) Ask Kim.")
    assert without_banner(path, page, NONCE) == f"{kept}\n\nBody\n"


def test_a_banner_that_was_rewrapped_or_searched_and_replaced_leaves_nothing():
    page = with_banner("a.md", "Body\n", NONCE, NOTICES).replace("MAX_RETRIES", "MAX_TRIES")
    page = (
        page.replace("Run hibi", "Run\n> hibi")
        .replace("as max", "as\n>   max")
        .replace("it desc", "it\n>   desc")
    )
    assert without_banner("a.md", page, NONCE) == "Body\n"


def test_text_in_the_originals_banner_stays_a_comment():
    page = f"<!--\nHIBI:BEGIN v1 {NONCE}\nStale\nMine.\nHIBI:END v1 {NONCE} sha=0a1b2c3d\n-->\n\nBody\n"
    assert without_banner("a.md", page, NONCE) == "<!--\nMine.\n-->\n\nBody\n"
