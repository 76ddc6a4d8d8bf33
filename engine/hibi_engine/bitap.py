"""Fuzzy search for a short pattern. It is slow, so callers narrow the text to a window first."""

from .thresholds import BITAP_DISTANCE, BITAP_THRESHOLD


def nearest(window: str, pattern: str, expected: int) -> int:
    """Where the best match near `expected` starts, or -1."""
    from diff_match_patch import diff_match_patch

    matcher = diff_match_patch()
    matcher.Match_Threshold, matcher.Match_Distance = BITAP_THRESHOLD, BITAP_DISTANCE
    return int(matcher.match_main(window, pattern, expected))
