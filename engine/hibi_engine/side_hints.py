"""The hints of the prose matcher, and of the search for a side in other files."""

from .hints import Hints


class SideHints(Hints, frozen=True):
    twins: tuple[str, ...] = ()  # files that already held a look-alike, though the base did not
    copies: tuple[int, ...] = ()  # for each duplicate of a sentence in its file, the % of context they shared
    lookalikes: tuple[str, ...] = ()  # fingerprints of similar sentences, duplicates' neighbours and sections
    section: str = ""  # fingerprints of the headings over a sentence. Without it, none below was recorded.
    columns: tuple[str, ...] = ()  # the headers over a table row
    lead_ins: tuple[str, ...] = ()  # what introduces an item or a row, innermost first, each after a sign
    siblings: tuple[str, ...] = ()  # fingerprints of the items or rows beside it
    other_lead_ins: tuple[str, ...] = ()  # fingerprints of what introduced the lists nearby
    insertions: tuple[tuple[str, str], ...] = ()  # the variables and images that it names, and fingerprints
    unshown: bool = False  # it was in front matter, a script or a hidden element
    attributes: bool = False  # the quote was aimed at the attributes of a tag that only styles its text
    conditions: tuple[str, ...] = ()  # the conditionals that it stood under, such as `ifdef::a[]`
    is_sentence: bool = False  # it was prose with a full stop or the like, and so no bare command
