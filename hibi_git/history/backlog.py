"""Walking down history finds recent drift soonest. For much old drift, one replay of it all is quicker."""

from itertools import islice

from ..check.checker import Checker

MANY_CLAIMS = 20
LONG_AGO = 40  # first parents
LONGEST_REPLAY = 4_000


def replay_old_drift(checker: Checker) -> None:
    """If that is worth it, leave a checkpoint for every claim that would need a walk."""
    claims, repo = checker.ledger.claims, checker.project.repo
    if len(claims) < MANY_CLAIMS or not (long_ago := repo.peel(f"{checker.tip}~{LONG_AGO}")):
        return
    timeline = checker.timeline

    def needs_a_long_walk(id: str) -> bool:
        claim = checker.claim(id)
        if checker.evident(id):
            return False
        if (saved := checker.checkpoint(claim.events)) and timeline.lineage.reaches(saved[0], long_ago):
            return False
        return timeline.had_sentence(claim.events[0], long_ago) and not claim.evident(long_ago)

    in_turn = sorted(claims, key=lambda id: claims[id][0].sides[-1].file)
    if len(old := list(islice(filter(needs_a_long_walk, in_turn), MANY_CLAIMS))) < MANY_CLAIMS:
        return
    too_far = repo.peel(f"{checker.tip}~{LONGEST_REPLAY}")
    if not (too_far and timeline.had_sentence(claims[old[0]][0], too_far)):
        from .historian import Historian

        unsettled = [id for id in in_turn if not checker.evident(id)]
        Historian(checker.project, checker.ledger, checker.snapshot, None).leave_checkpoints(unsettled)
