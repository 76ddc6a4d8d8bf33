import pytest

from hibi_engine.gaps import gap_words, has_words
from hibi_engine.text import Text

ABOVE, SENTENCE, BELOW = "One two three four five. ", "It retries often. ", "Six seven eight nine ten.\n"


def words(after, above=ABOVE, below=BELOW):
    span = len(above), len(above + SENTENCE)
    return gap_words(Text("a.md", above + SENTENCE + below), span, Text("a.md", after))


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (ABOVE + BELOW, "two three four five Six seven eight nine"),
        (ABOVE + "New text. " + BELOW, "two three four five New text Six seven eight nine"),
        ("One two three four. " + BELOW, "One two three four Six seven eight nine"),
        ("", "^ ^ ^ ^ $ $ $ $"),
    ],
)
def test_a_gap_runs_between_the_nearest_words_that_survive(after, expected):
    assert words(after) == expected
    assert has_words(Text("a.md", after), expected)
    assert not has_words(Text("a.md", ABOVE + SENTENCE + BELOW), expected)


def test_a_gap_is_found_however_it_is_wrapped_and_only_as_whole_words():
    gap = words(ABOVE + BELOW)
    assert has_words(Text("a.md", "New start.\n\n" + (ABOVE + BELOW).replace(" ", "\n")), gap)
    assert not has_words(Text("a.md", (ABOVE + BELOW).replace("nine", "nineteen")), gap)


def test_a_long_rewrite_is_cut_short():
    assert len(words(ABOVE + " ".join(f"word{n}" for n in range(500)) + BELOW).split()) == 32
