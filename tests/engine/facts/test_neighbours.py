import pytest

from hibi_engine.facts.neighbours import bound_owner, slip_of

OWNERS = {"Colour": {"red", "green", "blue"}, "Paint": {"red", "green", "blue", "gloss", "matt"}}


def test_the_smallest_owner_that_has_most_of_the_names_is_bound():
    assert bound_owner(["red", "green", "blue", "pink"], OWNERS, OWNERS.get) == "Colour"
    assert bound_owner(["red", "green", "blue", "matt"], OWNERS, OWNERS.get) == "Paint"


def test_too_few_neighbours_or_an_equal_rival_bind_nothing():
    assert bound_owner(["red", "green"], OWNERS, OWNERS.get) is None
    assert bound_owner(["red", "green", "blue", "a", "b"], OWNERS, OWNERS.get) is None
    rivals = {"one": set("abc"), "other": set("bcd")}
    assert bound_owner("abcd", rivals, rivals.get) is None


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("timout", "timeout"),
        ("tiemout", "timeout"),
        ("timeouts", "timeout"),
        ("maxRetries", "max_retries"),
        ("timeout", ""),
        ("http3", ""),
        ("pot", ""),
        ("leader", ""),
    ],
)
def test_a_slip_has_one_near_name(name, meant):
    assert slip_of(name, ["timeout", "max_retries", "http2", "port", "header", "reader"]) == meant
