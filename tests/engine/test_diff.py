import random
import re

import pytest
from rapidfuzz.distance import Indel

from hibi_engine.diff import Hunk, WordDiff, hunks


def applied(old, new, found):
    result = list(old)
    for hunk in reversed(found):
        result[hunk.old_start : hunk.old_end] = new[hunk.new_start : hunk.new_end]
    return result


def size(found):
    return sum(hunk.old_end - hunk.old_start + hunk.new_end - hunk.new_start for hunk in found)


def edited(rng, old, words, edits):
    new = list(old)
    for _ in range(edits):
        at = rng.randrange(len(new) + 1)
        new[at : at + rng.randrange(3)] = rng.choices(words, k=rng.randrange(3))
    return new


def test_a_short_text_gets_the_shortest_diff():
    rng = random.Random(1)
    for _ in range(300):
        old = rng.choices("abcde", k=rng.randrange(30))
        new = edited(rng, old, "abcdef", 4)
        found = hunks(old, new)
        assert applied(old, new, found) == new
        assert size(found) == Indel.distance(old, new)


@pytest.mark.parametrize("vocabulary", [3, 50, 100_000])
def test_a_few_edits_in_a_long_text_stay_small(vocabulary):
    rng, words = random.Random(vocabulary), [str(number) for number in range(vocabulary)]
    old = rng.choices(words, k=20_000)
    new = edited(rng, old, words, 5)
    found = hunks(old, new)
    assert applied(old, new, found) == new
    assert size(found) <= 20


def test_unrelated_long_texts_still_get_a_true_diff():
    rng = random.Random(2)
    old, new = rng.choices("abcdefgh", k=5_000), rng.choices("abcdefgh", k=6_000)
    assert applied(old, new, hunks(old, new)) == new


def test_a_long_insertion_is_one_hunk():
    old = [f"w{number}" for number in range(900)]
    new = ["first", *old[1:400], *["x"] * 1000, *old[400:]]
    assert hunks(old, new) == [Hunk(0, 1, 0, 1), Hunk(400, 400, 400, 1400)]


def test_words_have_their_places():
    diff = WordDiff("retries 5 times", "retries  50 times, twice", re.compile(r"\w+"))
    assert [diff.spans(hunk) for hunk in diff.hunks] == [((8, 9), (9, 11)), ((15, 15), (19, 24))]
    assert diff.kept == 4 / 7
