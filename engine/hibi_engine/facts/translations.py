"""Which pages are translations. The words that mark the past or a default are English, so less is judged."""

import re
from collections.abc import Container

from ..formats import is_document

_CODES = (
    "ar|bn|ckb|cn|cs|da|de|el|es|fa|fi|fr|he|hi|hu|id|it|ja|jp|ko|kr|nl|no|pl|pt|ro|ru|sv|th|tr|tw|uk|vi|zh"
)
_LOCALE = (
    rf"(?i)(?:^|(?<=/))(?:{_CODES})(?:[-_][a-z]{{2,4}})?/|[._-](?:{_CODES})(?:[-_][a-z]{{2,4}})?(?=\.\w+$)"
)
_FOLDERS = r"(?i)(?:^|/)(?:i18n|l10n|locales?|translations?)/[^/]+/"
_ENGLISH = frozenset(
    ("the", "and", "of", "to", "is", "for", "with", "this", "that", "you", "be", "are", "it")
)
FEWEST_WORDS = 60
LEAST_ENGLISH = 0.02  # the share of a page's words that are among the commonest English ones


def original_of(page: str, files: Container[str]) -> str:
    """The page that this one's path says it is a translation of, or ""."""
    if not (locale := re.search(_LOCALE, page)):
        return ""
    english = ("", "en/", "en-US/") if locale[0].endswith("/") else ("", ".en")
    others = (page[: locale.start()] + code + page[locale.end() :] for code in english)
    return next((other for other in others if other in files), "")


def is_translation(page: str, files: Container[str]) -> bool:
    return is_document(page) and bool(original_of(page, files) or re.search(_FOLDERS, page))


def is_english(prose: str) -> bool:
    """A short text is taken to be."""
    words = prose[:5000].lower().split()
    return len(words) < FEWEST_WORDS or sum(word in _ENGLISH for word in words) >= LEAST_ENGLISH * len(words)
