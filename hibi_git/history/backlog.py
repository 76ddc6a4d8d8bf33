"""Walking down history finds recent drift soonest. For much old drift, one replay of it all is quicker."""

from ..check.checker import Checker

GRADES_A_CLAIM = 12  # about what a claim costs in a replay
GRADES_TO_START = 300  # and what the replay costs by itself
LONGEST_REPLAY = 4_000  # first parents


def settle(checker: Checker) -> None:
    """Find each claim's standing by a walk, until the walks have cost more than a replay would."""
    claims, repo = checker.ledger.claims, checker.workspace.repo
    checker.prefetch(claims)
    unsettled = [
        id
        for id in checker.workspace.console.track(checker.in_turn(claims), "Checking claims")
        if not checker.evident(id)
    ]
    for done, id in enumerate(checker.workspace.console.track(unsettled, "Reading history")):
        if checker.grades_walked > GRADES_TO_START + GRADES_A_CLAIM * done:
            too_far = repo.peel(f"{checker.tip}~{LONGEST_REPLAY}")
            if not (too_far and checker.timeline.contains(too_far, claims[id][0].base)):
                from .historian import Historian

                Historian(checker.workspace, checker.ledger, checker.snapshot, None).leave_checkpoints(
                    unsettled[done:]
                )
            return
        checker.standing(id)
