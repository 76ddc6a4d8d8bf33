"""The ways to spell a name of several words: `dry-run`, `dry_run`, `dryRun`."""

import re

_WORD = r"[A-Z]+(?![a-z])(?:\d[a-z\d]*)?|[A-Z]?[a-z\d]+|[^\W_]+"


def words_of(name: str) -> list[str]:
    return [word.lower() for word in re.findall(_WORD, name)]


def folded(name: str) -> str:
    """What all the spellings of a name have in common."""
    return name.lower().replace("_", "").replace("-", "")


def respell(name: str, style: str) -> str:
    """In a style that is named by example, such as `kebab-case`. Any other leaves the name as it is."""
    words = words_of(name)
    if not words:
        return name
    capitals = [word.capitalize() for word in words]
    spelled = {
        "kebab": "-".join(words),
        "snake": "_".join(words),
        "camel": words[0] + "".join(capitals[1:]),
        "pascal": "".join(capitals),
        "screamingsnake": "_".join(words).upper(),
        "screamingkebab": "-".join(words).upper(),
        "lower": name.lower(),
        "upper": name.upper(),
    }
    return spelled.get(folded(style).removesuffix("case"), name)


def spellings(name: str) -> list[str]:
    styles = ("kebab", "snake", "camel", "pascal", "screamingsnake")
    return [*dict.fromkeys([name, *(respell(name, style) for style in styles), folded(name)])]
