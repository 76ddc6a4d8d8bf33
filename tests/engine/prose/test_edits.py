import pytest

from hibi_engine import prose
from hibi_engine.banner import with_banner
from hibi_engine.model import Target
from tests.engine.edits import assert_verdict, each_pair, read_pair, unmark


@pytest.mark.parametrize("banner", [False, True], ids=["plain", "under a banner"])
@each_pair("prose")
def test_edit(file, banner):
    path, old, new = read_pair(file)
    before, claimed = unmark(path, old)
    new = with_banner(path, new, "5eed", ["The client retries 5 times before it gives up."] * banner)
    after, expected = unmark(path, new)
    side = prose.pin(before, Target(chars=claimed))
    assert side.position == claimed

    found = assert_verdict(file, side, before, after, expected)

    if expected:
        assert (found.scores["text-quote"] == 1) == found.holds
