"""Each pair in tests/edits/prose is one kind of edit. Its folder is the verdict; «» mark the claim."""

from pathlib import Path

import pytest

from hibi_engine import prose
from hibi_engine.anchor import find
from hibi_engine.banner import with_banner
from hibi_engine.model import Target
from hibi_engine.text import Text, decode

PAIRS = sorted((Path(__file__).parents[2] / "edits" / "prose").glob("*/*.before.*"))


def read(file, banner):
    path, marked = "page" + file.suffix, decode(file.name, file.read_bytes())
    marked = with_banner(path, marked, "5eed", ["The client retries 5 times before it gives up."] * banner)
    span = (marked.index("«"), marked.index("»") - 1) if "«" in marked else None
    return Text(path, marked.replace("«", "").replace("»", "")), span


@pytest.mark.parametrize("banner", [False, True], ids=["plain", "under a banner"])
@pytest.mark.parametrize("file", PAIRS, ids=lambda file: f"{file.parent.name}/{file.name.split('.')[0]}")
def test_edit(file, banner):
    before, claimed = read(file, banner=False)
    after, expected = read(file.with_name(file.name.replace(".before.", ".after.")), banner)
    side = prose.pin(before, Target(chars=claimed))
    assert side.position == claimed
    assert find(side, before).state == "unchanged"

    found = find(side, after)

    assert ("holds" if found.holds else found.state) == file.parent.name
    if expected:
        assert found.span == expected
        assert (found.scores["text-quote"] == 1) == found.holds
        assert bool(prose.changes(side, after, found)) != found.holds
        assert (found.digest == find(side, before).digest) == found.holds
