"""The fingerprint by which GitHub's code scanning follows an alert from one commit to the next."""

from array import array
from collections import Counter

from hibi_engine.text import unify_newlines

WINDOW = 100  # UTF-16 units from the start of a line, not counting spaces and tabs
BASE = 37
MODULUS = 2**64
END_OF_FILE = 0xFFFF


def line_hashes(content: str) -> list[str]:
    """The `primaryLocationLineHash` of each line: a polynomial hash, and how many lines have had it."""
    squeezed = unify_newlines(content).replace(" ", "").replace("\t", "")
    units = [*array("H", squeezed.encode("utf-16"))[1:], END_OF_FILE]
    starts = [0, *(at + 1 for at, unit in enumerate(units) if unit == ord("\n"))]
    prefixes = [0]
    for unit in units + [0] * WINDOW:
        prefixes.append((prefixes[-1] * BASE + unit) % MODULUS)
    shift, seen, hashes = pow(BASE, WINDOW, MODULUS), Counter[int](), []
    for start in starts:
        value = (prefixes[start + WINDOW] - prefixes[start] * shift) % MODULUS
        seen[value] += 1
        hashes.append(f"{value:x}:{seen[value]}")
    return hashes
