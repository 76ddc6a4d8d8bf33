"""The hints of the prose matcher, and of the search for a side in other files."""

from .hints import Hints


class SideHints(Hints, frozen=True):
    twins: tuple[str, ...] = ()  # files that already held a look-alike, though the base did not
    copies: tuple[int, ...] = ()  # for each copy of a sentence in its file, the % of context they shared
    lookalikes: tuple[str, ...] = ()  # fingerprints of similar sentences, of copies' neighbours, of sections
