import random

import pytest

from hibi_engine import prose
from hibi_engine.anchor import find
from hibi_engine.errors import HibiError
from hibi_engine.model import Target
from hibi_engine.text import Text, decode

PAGE = """\
# Retry policy

Files go up in parts. The **client** retries 5
times, e.g. after a [timeout](errors.md). Then it stops.

- Parts are 8 MB. The last may be smaller.
- Uploads resume.

| Option  | Default |
| ------- | ------- |
| retries | 5       |

```sh
up --retries 5
up --list
```

<!-- Nothing else is supported. -->

Uploads resume.
"""
RETRIES = "The **client** retries 5\ntimes, e.g. after a [timeout](errors.md)."


def pinned(content=PAGE, path="page.md", **target):
    return prose.pin(Text(path, content), Target(**target))


def refusal(content=PAGE, **target):
    with pytest.raises(HibiError) as caught:
        pinned(content, **target)
    return f"{caught.value.message}. {caught.value.hint}"


@pytest.mark.parametrize(
    ("quote", "exact"),
    [
        ("retries 5 times", RETRIES),
        ("The client retries\r\n5 times, e.g. after a timeout.", RETRIES),
        ("**client** retries", RETRIES),
        ("ient retries 5 ti", RETRIES),
        ("in parts. The client", f"Files go up in parts. {RETRIES}"),
        ("may be smaller", "Parts are 8 MB. The last may be smaller."),
        ("- Parts are 8 MB.", "Parts are 8 MB. The last may be smaller."),
        ("# Retry policy", "Retry policy"),
        ("| Option | Default |", "| Option  | Default |"),
        ("retries | 5", "| retries | 5       |"),
        ("up --list", "up --retries 5\nup --list"),
    ],
)
def test_a_quote_grows_to_its_whole_unit(quote, exact):
    assert pinned(quote=quote).quote.exact == exact


def test_lines_and_characters_grow_too():
    assert pinned(lines=(4, 4)).quote.exact == f"{RETRIES} Then it stops."
    assert pinned(chars=(PAGE.index("client"), PAGE.index("client") + 2)).quote.exact == RETRIES


def test_a_file_saved_on_windows_gives_the_same_side():
    saved = b"\xef\xbb\xbf" + PAGE.replace("\n", "\r\n").encode()
    assert pinned(decode("page.md", saved), quote="retries 5 times") == pinned(quote="retries 5 times")


def test_a_quote_prefers_whole_words():
    content = "It retries 50 times at night.\n\nBy day it retries 5 times.\n"
    assert pinned(content, quote="retries 5").line == 3


@pytest.mark.parametrize(
    ("target", "says"),
    [
        ({"quote": "stops"}, "at least 8 characters"),
        ({"quote": " " * 20}, "at least 8 characters"),
        ({"quote": "Uploads resume"}, "more than once in page.md, on lines 7, 20"),
        (
            {"quote": "The client retries 7 times"},
            'nearest text is on line 3: "The **client** retries 5 times',
        ),
        ({"quote": "Nothing else is supported."}, "is not in page.md"),
        ({"quote": "Then it stops", "inline_id": "stop"}, "<!-- hibi:claim id=stop -->"),
        ({"lines": (2, 2)}, "no text at line 2"),
        ({"lines": (18, 18)}, "no text at line 18"),
        ({"lines": (30, 31)}, "no line 31"),
        ({"chars": (10, 9000)}, "no characters from 10 to 9000"),
        ({"symbol": "send"}, "cannot be a symbol"),
    ],
)
def test_refusals_name_the_cause(target, says):
    assert says in refusal(**target)


def test_a_repeated_sentence_needs_context_or_an_id_to_single_it_out():
    assert pinned(lines=(20, 20)).line == 20
    filler = "Filler that is longer than the context on either side of a quote.\n\n"
    content = f"{filler}Uploads resume.\n\n" * 2 + filler
    assert "on lines 3, 7" in refusal(content, lines=(3, 3))
    marked = content.replace("Uploads resume.", "Uploads resume. <!-- hibi:claim id=resume -->", 1)
    assert pinned(marked, quote="Uploads resume", inline_id="resume").line == 3


@pytest.mark.parametrize("path", ["a.md", "a.mdx", "a.rst", "a.adoc", "a.txt", "a.py", "a.ts"])
def test_whatever_can_be_pinned_is_unchanged_at_once(path):
    rng = random.Random(path)
    parts = [
        *["It retries", "5 times", "Uploads resume", "`a. B`", "重试5次。", "e.g.", "[a](b.c)", "\\", "*"],
        *["~~"],
        *[". ", ". ", " ", " ", "\n", "\n\n", "\n- ", "\n> ", "\n# ", "\n// ", "\n    ", "\n```\n", " | "],
        *["::"],
        *["<!--", "-->", '"""', "/*", "*/", "\n.. ", "\n----\n", "\n!!! note "],
    ]
    checked = 0
    for _ in range(120):
        content = "".join(rng.choices(parts, k=30))
        for region in prose.regions(Text(path, content)):
            try:
                side = pinned(content, path, chars=region.span)
            except HibiError as error:
                assert "too short" in error.message or "repeated" in error.message
                continue
            found = find(side, Text(path, content))
            assert (found.state, found.span) == ("unchanged", side.position), content
            checked += 1
    assert checked > 50


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("a.md", "It starts.\n\n<!-- hibi:claim id=r -->\nIt retries twice.\n\nIt stops.\n"),
        ("a.md", "It starts. It retries twice. <!-- hibi:claim id=r -->\nIt stops.\n"),
        ("a.md", "It retries twice.\n<!-- hibi:claim id=r -->\n\nIt stops.\n"),
        ("a.md", "# The client\n<!-- hibi:claim id=r -->\n\nIt retries twice.\n"),
        ("a.md", "- It starts.\n- It retries twice. <!-- hibi:claim id=r -->\n- It stops.\n"),
        ("a.rst", "It starts.\n\n.. hibi:claim id=r\n\nIt retries twice.\n"),
        ("a.py", "x = 1\n# hibi:claim id=r\n# It retries twice.\ny = 2\n"),
    ],
)
def test_an_inline_id_alone_pins_its_sentence(path, content):
    assert prose.pin(Text(path, content), Target(inline_id="r")).quote.exact == "It retries twice."


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("It starts. <!-- hibi:claim id=r --> It stops.\n", "several sentences"),
        ("<!-- hibi:claim id=r -->\nIt starts. It stops.\n", "several sentences"),
        ("<!-- hibi:claim id=r -->\n", "no sentence"),
    ],
)
def test_an_inline_id_alone_never_guesses(content, message):
    with pytest.raises(HibiError, match=message):
        prose.pin(Text("a.md", content), Target(inline_id="r"))
