"""The command line of the original hibi, in TypeScript. Each part of it works, or says what to type."""

from collections.abc import Collection, Sequence

from hibi_engine.errors import HibiError

# By command, or "" for any: an option, or an option with its value, and the words that it stands for.
_SYNONYMS: dict[str, dict[str, tuple[str, ...]]] = {
    "": {
        "--pretty": ("--format", "human"),
        "--compact": ("--format", "compact"),
        "--detailed": ("--explain",),
        "--simple": ("--ascii",),
    },
    "record": {"--enforce": ("--enforcement", "enforced")},
    "reanchor": {"--enforce": ("--enforcement", "enforced")},
    "supersede": {"--old": ("--from",), "--new": ("--to",), "--type supersedes": ()},
}
_AMENDING = "To move single claims, run `hibi reanchor ID --doc NEW`. To end them, `hibi retire ID`."
_RETIRING = "Run `hibi retire ID`."
_ADVICE = {
    "": {
        "--store-dir": "Leave it out: claims are in git notes. `hibi import` brings a store there.",
        "--no-ast": "Leave it out: a file that hibi has no grammar for is graded as text.",
    },
    "record": {
        "--pristine": 'Leave it out, and put {"pristine": ["PATH"]} in .claims/config.json.',
        "--enforcement retired": _RETIRING,
    },
    "reanchor": {"--enforcement retired": _RETIRING},
    "check": {
        "--fail-on tamper": "Use --fail-on gating. `check --write` keeps what was typed into a banner."
    },
    "supersede": {"--type amends": _AMENDING, "--propositions": _AMENDING},
}
_COMMANDS = {
    "diff": "Run `hibi check --since REV`.",
    "status": "Run `hibi check --overview`, or `hibi check --doc PATH` for one document.",
    "query": "Run `hibi list --path PATH`.",
    "relocate": "Run `hibi supersede --from OLD --to NEW`, or `hibi reanchor ID --doc NEW` for one claim.",
    "retract": "Run `hibi archive --doc PATH`, and `hibi retire ID` for each of its claims.",
}


def refuse_command(name: str) -> None:
    if name in _COMMANDS:
        raise HibiError(f"this hibi has no `{name}` command", _COMMANDS[name])


def translated(command: str, words: Sequence[str], with_value: Collection[str]) -> list[str]:
    """The words in this hibi's terms. The word after an option of `with_value` is left as it is."""
    synonyms = _SYNONYMS[""] | _SYNONYMS.get(command, {})
    advice = _ADVICE[""] | _ADVICE.get(command, {})
    result: list[str] = []
    rest = list(reversed(words))
    while rest and rest[-1] != "--" and (command or rest[-1].startswith("-")):
        name, equals, value = rest.pop().partition("=")
        paired = any(known.startswith(f"{name} ") for known in (*synonyms, *advice))
        takes_next = not equals and rest and (paired or name in with_value or name in ("--old", "--new"))
        value = rest.pop() if takes_next else value
        for phrase in (f"{name} {value}", name):
            if phrase in advice:
                raise HibiError(f"this hibi has no {phrase}", advice[phrase])
        if f"{name} {value}" in synonyms:
            result += synonyms[f"{name} {value}"]
        elif name in synonyms:
            result += [*synonyms[name], value] if equals or takes_next else synonyms[name]
        else:
            result += [name, value] if takes_next else [name + equals + value]
    return result + rest[::-1]
