"""Every reason to call a fact unknown. `scan --explain` prints the one that applied."""

from enum import Enum


class Reason(Enum):
    # The subject is not shown to be ours.
    NOT_OURS = "nothing shows that it belongs to this project"
    FOREIGN = "it belongs to another project"
    LOCAL = "the page defines it for itself"
    PLACEHOLDER = "it stands for something of the reader's"
    AMBIGUOUS = "it could mean several things"
    UNBOUND = "too few of its neighbours belong to one thing"
    NO_HISTORY = "only history could settle it, and that is not at hand"

    # The index is not closed there.
    OPEN = "its owner can have more than the source shows"
    IN_SOURCE = "the source has the word, though not as a definition"
    NO_LITERAL = "the code has no literal to compare it with"
    UNREADABLE = "the file that would settle it cannot be read"
    BUILT = "it may be built, ignored or in a submodule"
    PUBLISHER = "it depends on how the page is published"

    # The passage does not state it of the present.
    PAST = "the passage speaks of the past"
    PAST_PAGE = "the page is a record of the past"
    TRANSLATION = "the page is a translation"
    PARTIAL = "the passage does not claim to be complete"
    COUNTEREXAMPLE = "the passage shows what not to do, or what is absent"
