"""What a sentence is read with: headers, lead-ins and attributes. Also for sides that recorded none."""

import pytest
from msgspec.structs import replace

from hibi_engine import prose
from hibi_engine.anchor import find
from hibi_engine.hints import SideHints
from hibi_engine.model import Side, Target
from hibi_engine.prose.wording import is_same
from hibi_engine.text import Text
from tests.engine.edits import each_pair, read_pair, unmark

TABLE = "| Name | Min | Max |\n|-|-|-|\n| retries | 1 | 5 |\n"
LISTS = "Supported:\n\n- retries 5 times\n- b\n\nNot supported:\n\n- c\n"
MOVED = "Supported:\n\n- b\n\nNot supported:\n\n- c\n- retries 5 times\n"
LONG = "The client is small, and it does the following things:\n\n- keeps a log of each request\n"


def pinned(content, quote, path="a.md"):
    return prose.pin(Text(path, content, "0" * 40), Target(quote=quote))


def in_format_1(side):
    return replace(side, hints=SideHints(copies=side.hints.copies, lookalikes=side.hints.lookalikes))


def notes(side, content):
    text = Text(side.file, content)
    return [change.new for change in prose.changes(side, text, find(side, text))]


@pytest.mark.parametrize("stored", [replace, in_format_1])
@pytest.mark.parametrize(
    ("before", "quote", "after", "note"),
    [
        (
            TABLE,
            "retries | 1",
            TABLE.replace("Min | Max", "Max | Min"),
            'its columns were "Name | Min | Max" and are now "Name | Max | Min"',
        ),
        (LISTS, "retries 5", MOVED, 'it was under "Supported" and is now under "Not supported"'),
        (
            LISTS,
            "retries 5",
            LISTS.replace("Supported", "Planned"),
            'it was under "Supported" and is now under "Planned"',
        ),
        (
            f"{LONG}- retries 5 times\n- b\n\nIt will one day:\n\n- c\n",
            "retries 5",
            f"{LONG}- b\n\nIt will one day:\n\n- c\n- retries 5 times\n",
            f'it was under "{LONG.partition(":")[0]}" and is now under "It will one day"',
        ),
        (
            "Needs ![it](https://a.test/3.8).\n",
            "Needs ![it]",
            "Needs ![it](https://a.test/4).\n",
            "https://a.test/4",
        ),
        ("Parts are joined by `, `.\n", "are joined", "Parts are joined by `,`.\n", "`,`"),
    ],
)
def test_the_note_says_what_changed_around_the_same_words(stored, before, quote, after, note):
    side, text = stored(pinned(before, quote)), Text("a.md", after)
    assert notes(side, after) == [note]
    assert find(prose.repin(side, text, find(side, text)), text).holds


@each_pair("prose")
def test_a_side_in_format_1_holds_where_it_was_attested_and_through_harmless_edits(file):
    path, old, new = read_pair(file)
    before, claimed = unmark(path, old)
    side = in_format_1(prose.pin(before, Target(chars=claimed)))
    assert find(side, before).holds
    if file.parent.name == "holds":
        assert find(side, unmark(path, new)[0]).holds


def test_a_side_holds_though_its_block_is_now_cut_elsewhere():
    content = "Run it so:\n\n  It starts. Then it retries 5 times. It stops.\n"
    span = content.index("Then"), content.index(" It stops")
    side = Side("doc", "a.adoc", "0" * 40, 3, Text("a.adoc", content).quote(span), span)
    assert find(side, Text("a.adoc", content)).holds
    assert not find(side, Text("a.adoc", content.replace("5", "50"))).holds


@pytest.mark.parametrize(
    "content",
    [
        '<ParamField path="retries" default="5">\n  How often.\n</ParamField>\n',
        '<ParamField path="retries" default="5">How often.</ParamField>\n',
        '<Retries default="5" />\n',
        'It tries <span default="5">a few times</span> first.\n',
    ],
)
def test_an_attribute_can_be_quoted(content):
    side = pinned(content, 'default="5"', "a.mdx")
    assert find(side, Text("a.mdx", content.replace('"5"', "'5'"))).holds
    assert find(side, Text("a.mdx", content.replace("5", "50"))).state == "changed"


def test_an_imported_quote_may_be_the_title_of_a_component():
    content = '<Set>\n  <Fold title="Why it retries 5 times" icon="x">\n    Because.\n  </Fold>\n</Set>\n'
    text, span = Text("a.mdx", content), (content.index("Why"), content.index('" icon'))
    side = prose.restore(Side("doc", "a.mdx", quote=text.quote(span), position=span), text)
    assert find(side, text).holds
    assert find(side, Text("a.mdx", content.replace("5", "50"))).state == "changed"


@pytest.mark.parametrize(
    ("old", "new"),
    [("Mni", "Min"), ("Defualt value", "default Value:"), ("Time out", "Timeout"), ("Nme", "Name")],
)
def test_a_mended_slip_is_the_same(old, new):
    assert is_same(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [("Min", "Max"), ("sync", "async"), ("Included", "Excluded"), ("v1", "v2"), ("3.1", "3.10"), ("s", "ms")],
)
def test_another_word_is_no_slip(old, new):
    assert not is_same(old, new)


@pytest.mark.parametrize(
    ("content", "exact"),
    [
        ('Text.\n\n<div\n  b="2"\n  a="1"\n></div>\n\nMore.\n', '<div\n  b="2"\n  a="1"'),
        ("Text.\n\n<style>\nh1 { display: none; }\n</style>\n", "h1 { display: none; }"),
    ],
)
def test_markup_that_an_earlier_hibi_took_for_a_sentence_holds(content, exact):
    span = content.index(exact), content.index(exact) + len(exact)
    side = Side("doc", "a.mdx", "0" * 40, 3, Text("a.mdx", content).quote(span), span)
    assert find(side, Text("a.mdx", content.replace("Text.", "Other words."))).holds


def test_a_row_in_format_1_is_not_saved_by_its_copy_in_a_new_section():
    page = "## Upload\n\n| Name | Value, as it is set by default |\n|-|-|\n| retries | 5 |\n"
    side = in_format_1(pinned(page, "retries | 5"))
    assert notes(side, page.replace("5", "50") + page.replace("## Upload", "\n## Download")) == ["50"]


@pytest.mark.parametrize(
    "after",
    [
        "Intro.\n\n{% comment %}\n\nIt retries 5 times.\n\n{% endcomment %}\n",
        "Intro. {%- comment -%}It retries 5 times.{%- endcomment -%}\n",
    ],
)
def test_a_sentence_in_a_liquid_comment_is_gone(after):
    side = pinned("Intro.\n\nIt retries 5 times.\n", "retries 5")
    assert find(side, Text("a.md", after)).state == "orphaned"
    assert find(side, Text("a.md", after.replace("endcomment", "other"))).state != "orphaned"


def test_a_sentence_changes_in_a_fence_and_a_command_does_not():
    page = "Intro.\n\nIt retries 5 times.\n\nnpm install left-pad\n"
    sentence, command = pinned(page, "retries 5"), pinned(page, "npm install")
    fenced = "Intro.\n\n```\nIt retries 5 times.\n```\n\n```sh\nnpm install left-pad\n```\n"
    text = Text("a.md", fenced)
    assert notes(sentence, fenced) == ["it is now in a code block"]
    assert find(prose.repin(sentence, text, find(sentence, text)), text).holds
    assert find(command, text).holds
    assert find(sentence, Text("a.md", fenced.replace("```\nIt", "```{note}\nIt"))).holds
