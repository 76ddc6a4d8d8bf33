import random
import re
import textwrap

import pytest

from hibi_engine import prose
from hibi_engine.anchor import find
from hibi_engine.banner import with_banner
from hibi_engine.model import Change, Side, Target
from hibi_engine.text import WORD, Text

SENTENCE = "The client retries 5 times before it gives up."
PAGE = f"# Uploads\n\nFiles go up in parts. {SENTENCE} Each part has its own checksum.\n"
TEXT = Text("page.md", PAGE)
SIDE = prose.pin(TEXT, Target(quote=SENTENCE))


def page(old, new):
    return Text("page.md", PAGE.replace(old, new))


@pytest.mark.parametrize(
    ("content", "state"),
    [
        (f"# Errors\n\nSome fail. {SENTENCE}\n", "moved"),
        (f"# Errors\n\nSome fail. {SENTENCE.replace('5', '7')}\n", "changed"),
        ("# Errors\n\nThe server waits 5 seconds before it shuts up.\n", "orphaned"),
        (f"{SENTENCE.replace('5', '7')}\n\nOr.\n\n{SENTENCE.replace('5', '9')}\n\nEnd.\n", "orphaned"),
    ],
)
def test_a_sentence_is_followed_into_another_page(content, state):
    assert find(SIDE, Text("errors.md", content), elsewhere=True).state == state


def test_a_few_words_in_another_page_need_a_neighbour():
    side = prose.pin(
        Text("page.md", "Parts are small. It retries. Then it stops.\n"), Target(quote="It retries.")
    )
    assert find(side, Text("b.md", "DNS is slow. It retries. So wait.\n"), True).state == "orphaned"
    assert find(side, Text("b.md", "DNS is slow. It retries. Then it stops.\n"), True).state == "moved"


def test_sentences_cut_to_one_pattern_never_stand_in_for_each_other():
    lines = [f"Function foo_{n} does its work and returns {n * 7} to the caller.\n\n" for n in range(60)]
    text = Text("api.md", "".join(lines))
    sides = [prose.pin(text, Target(quote=line)) for line in lines]
    halved = Text("api.md", "".join(lines[:30]))
    assert [find(side, halved).state for side in sides] == ["unchanged"] * 30 + ["orphaned"] * 30
    edited = Text("api.md", text.content.replace("its work", "the job"))
    assert [(f.state, f.line) for f in (find(side, edited) for side in sides)] == [
        ("changed", s.line) for s in sides
    ]


@pytest.mark.parametrize(
    ("path", "template"),
    [
        ("a.md", "<!-- hibi:claim id=retry -->\n{}\n"),
        ("a.md", "{} <!-- hibi:claim id=retry -->\n"),
        ("a.mdx", "{{/* hibi:claim id=retry */}}\n{}\n"),
        ("a.rst", ".. hibi:claim id=retry\n\n{}\n"),
        ("a.adoc", "// hibi:claim id=retry\n{}\n"),
        ("a.py", "# hibi:claim id=retry\n# {}\n"),
    ],
)
def test_an_inline_id_locates_a_rewritten_sentence_and_outweighs_a_copy(path, template):
    side = prose.pin(Text(path, template.format(SENTENCE)), Target(quote="retries 5", inline_id="retry"))
    assert side.quote.exact == SENTENCE
    rewritten = "Seven attempts are made, and then the client stops."
    margin = "# " if path == "a.py" else ""
    text = Text(path, f"{margin}{SENTENCE}\n\n{margin}Other words.\n\n{template.format(rewritten)}")
    found = find(side, text)
    assert (found.state, text.slice(found.span), found.scores["inline-id"]) == ("changed", rewritten, 1)


@pytest.mark.parametrize(("path", "margin"), [("a.md", "> "), ("a.rst", ""), ("a.txt", ""), ("a.go", "// ")])
def test_no_width_gates_and_every_lost_word_does(path, margin):
    rng = random.Random(path)
    words = [
        "client",
        "`up --all`",
        "v1.2.3",
        "e.g. Parts",
        "**never**",
        "2 * 3",
        "-1",
        "(or not)",
        "naïve",
        "שלום",
    ]
    sentences = [f"Rule {n} {' '.join(rng.choices(words, k=6))} applies." for n in range(12)]

    def wrapped(parts, width):
        lines = textwrap.wrap(" ".join(parts), width, break_on_hyphens=False)
        if path == "a.md":  # a star that opens a line would start a list
            lines = [f"\\{line}" if line.startswith("* ") else line for line in lines]
        return Text(path, "".join(f"{margin}{line}\n" for line in lines))

    text = wrapped(sentences, 72)
    sides = [prose.pin(text, Target(quote=sentence)) for sentence in sentences]
    for width in range(20, 120, 7):
        assert all(find(side, wrapped(sentences, width)).holds for side in sides), width
        at = rng.randrange(len(sides))
        shorter = re.findall(r"`.*?`|\S+", sentences[at])
        del shorter[rng.randrange(1, len(shorter) - 1)]
        edited = wrapped([*sentences[:at], " ".join(shorter), *sentences[at + 1 :]], width)
        assert find(sides[at], edited).state == "changed"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("5", "50", [Change("value", "5", "50")]),
        ("retries", "no longer retries", [Change("edit", "", "no longer")]),
        (
            "client retries 5",
            "server retries -1.5",
            [Change("edit", "client", "server"), Change("value", "5", "-1.5")],
        ),
        ("retries 5", "retries\n5", []),
    ],
)
def test_changes_are_a_word_diff(old, new, expected):
    text = page(old, new)
    assert list(prose.changes(SIDE, text, find(SIDE, text))) == expected


def test_candidates_offer_the_successor_of_a_rewritten_sentence():
    successor = "After 7 retries, a client gives up."
    text = Text("page.md", f"# Errors\n\nLogs go to disk.\n\n{successor}\n\nDNS is cached.\n")
    assert find(SIDE, text).state == "orphaned"
    assert text.slice(prose.candidates(SIDE, text)[0].span) == successor


def test_repin_takes_the_edited_sentence_as_the_new_baseline():
    text = page("5", "7")
    side = prose.repin(SIDE, text, find(SIDE, text))
    assert (find(side, text).state, find(side, TEXT).state) == ("unchanged", "changed")


def test_clues_survive_a_new_link_target():
    side = prose.pin(Text("a.md", "See [the limits](old.md) first.\n"), Target(lines=(1, 1)))
    assert prose.clues(side) == set(WORD.findall("See the limits first"))


def imported(quote):
    span = PAGE.index(quote), PAGE.index(quote) + len(quote)
    return Side("doc", "page.md", quote=TEXT.quote(span), position=span)


@pytest.mark.parametrize("quote", [SENTENCE, "retries 5 times", "ies 5 times before it gives up"])
@pytest.mark.parametrize(
    ("old", "new", "state"),
    [
        ("", "", "unchanged"),
        ("5 times", "5\ntimes", "unchanged"),
        ("Files go up in parts.", "Parts are sent one by one.", "unchanged"),
        ("5", "7", "changed"),
        ("client", "client no longer", "changed"),
        ("The client r", "R", "changed"),
        ("gives up", "gives up, or not", "changed"),
        (" before it gives up", "", "changed"),
        (SENTENCE, "", "orphaned"),
    ],
)
def test_restore_never_makes_drift_the_baseline(quote, old, new, state):
    text = page(old, new)
    side = prose.restore(imported(quote), text)
    assert find(side, text).state == state
    assert find(side, TEXT).holds
    assert prose.sentence(side) == SENTENCE


def test_restore_does_not_take_a_twin_for_an_edited_sentence():
    text = Text("page.md", f"{PAGE.replace('5', '7')}\n# Downloads\n\nThey resume. {SENTENCE}\n")
    found = find(prose.restore(imported("retries 5 times"), text), text)
    assert (found.state, found.line) == ("changed", 3)


def test_each_of_many_identical_sentences_keeps_its_own_place():
    sections = [f"## Option {n * 7919}\n\nIt may be given more than once.\n\n" for n in range(100)]
    text = Text("options.md", "".join(sections))
    sides = [prose.pin(text, Target(lines=(4 * n + 3, 4 * n + 3))) for n in range(100)]
    shifted = Text("options.md", "Read this first.\n\n" + text.content)
    assert [find(side, shifted).line for side in sides] == [side.line + 2 for side in sides]
    del sections[50]
    assert not find(sides[50], Text("options.md", "".join(sections))).holds


def test_an_edit_beside_one_of_two_copies_is_no_alarm():
    entry = "## {}\n\nThis is a proxy for the one in use. {} Do not keep it between two requests, ever.\n\n"
    content = entry.format("Request", SENTENCE) + entry.format("Session", SENTENCE)
    start = content.rindex(SENTENCE)
    side = prose.pin(Text("a.md", content), Target(chars=(start, start + len(SENTENCE))))
    found = find(side, Text("a.md", content.replace("for the one", "to the one")))
    assert (found.holds, found.line) == (True, 7)


def test_a_word_before_the_first_block_does_not_hide_it():
    content = f"!!! note\n    Take a note.\n\n{PAGE}\nTake a note.\n"
    side = prose.pin(Text("a.md", content), Target(lines=(2, 2)))
    assert find(side, Text("a.md", content)).state == "unchanged"


def test_a_banner_after_a_shebang_cuts_no_sentence_in_two():
    content = f"#!/bin/env tool\n{SENTENCE}\n"
    side = prose.pin(Text("a.md", content), Target(quote=SENTENCE))
    assert find(side, Text("a.md", with_banner("a.md", content, "5eed", ["Stale."]))).holds


def test_a_banner_at_the_very_end_is_no_part_of_the_last_line():
    side = prose.pin(Text("a.py", "#!/bin/env tool"), Target(lines=(1, 1)))
    assert find(side, Text("a.py", with_banner("a.py", "#!/bin/env tool", "5eed", ["Stale."]))).holds


def test_a_block_of_code_is_the_same_in_another_format():
    side = prose.pin(Text("a.rst", "So::\n\n    app = App(__name__)\n    app.run()\n"), Target(lines=(3, 3)))
    assert find(side, Text("a.md", "So:\n\n```py\napp = App(__name__)\napp.run()\n```\n")).holds
