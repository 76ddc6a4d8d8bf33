"""Values in code and in prose."""

import pytest

from hibi_engine.values import agrees, places, read, respell, value_of


@pytest.mark.parametrize(
    ("prose", "code", "expected"),
    [
        ("5", "5.0", True),
        ("five", "5", True),
        ("10,000", "10_000", True),
        ("`255`", "0xFF", True),
        ("6", "5", False),
        ("-1", "1", False),
        ("30 seconds", "30_000", True),
        ("30 seconds", "45_000", False),
        ("`30s`", "30 * time.Second", True),
        ("5 minutes", "Duration::from_secs(300)", True),
        ("5 minutes", "Duration::from_secs(5)", False),
        ("1 hour", "60 * 60", True),
        ("1 MiB", "1 << 20", True),
        ("8", "4 * cores", None),
        ("**true**", "True", True),
        ("disabled", "false", True),
        ("`off`", "true", False),
        ("`None`", "null", True),
        ("`None`", "5", None),
        ("`utf-8`", '"utf-8"', True),
        ("“safe”", "'fast'", False),
        ("`8080`", '"8080"', True),
        ("`a`, `b` and `c`", '["c", "b", "a"]', True),
        ("`['a']`", '("a", "b")', False),
    ],
)
def test_prose_is_compared_with_code_whatever_the_spelling(prose, code, expected):
    assert agrees(read(prose), value_of(code)) is expected


@pytest.mark.parametrize("code", ["", "name", "f(1, 2)", "1 + 2", 'join("a")', "9" * 500])
def test_what_is_computed_has_no_value(code):
    assert value_of(code) is None


@pytest.mark.parametrize(
    "sentence",
    ["Text is UTF-8.", "It is 1.8 or 80.", "The 8th try.", "See [it](https://x.test/?id=8).", "Since v8."],
)
def test_a_digit_inside_something_else_is_not_the_value(sentence):
    assert places(sentence, value_of("8")) == []


@pytest.mark.parametrize(
    ("sentence", "old", "new", "expected"),
    [
        ("Five workers start.", "5", "7", "Seven"),
        ("It starts five workers.", "5", "70", "70"),
        ("It keeps 10,000 rows.", "10_000", "250_000", "250,000"),
        ("It waits 30s.", "30000", "1500", "1.5"),
        ("It needs 3.9.", "3.9", "3.10", "3.10"),
        ("It is FALSE.", "False", "True", "TRUE"),
        ("最多重试5次。", "5", "8", "8"),
    ],
)
def test_the_new_value_is_spelled_as_the_old_one_was(sentence, old, new, expected):
    (span,) = places(sentence, value_of(old))
    assert respell(sentence, span, value_of(old), value_of(new)) == expected
