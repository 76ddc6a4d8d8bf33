"""How JavaScript and TypeScript declare flags, read the environment, and type their settings."""

from collections.abc import Callable

from ..framework import Dialect, Field, Framework, Maker, Record, meaning
from ..terms import Declaration, Name, Term, Value
from .terms import TERMS

COMMANDER = Framework(
    "commander",
    ("commander", "cac", "sade", "option"),
    r"""["'](?:commander|@commander-js/extra-typings|cac|sade)["']|\.option\(\s*["'`]-""",
    (
        Maker("Command|createCommand|cac|sade", "command", ("name",)),
        # With a description, the subcommand is an executable of its own.
        Maker("command", "command", ("name", "opens"), use="chains", fewest=2),
        Maker("command", "command", ("name",), use="adds", fewest=1),
        Maker("option|requiredOption", "flag", ("spec", "_", "default"), use="chains", fewest=1),
        Maker("version", "flag", ("_", "spec"), use="chains", fewest=2),
        Maker("helpOption", "flag", ("spec",), use="chains", fewest=1),
        Maker("Option|createOption", "flag", ("spec",), fewest=1),
    ),
    {
        **meaning("name", "name alias aliases"),
        "addOption": "has",
        "addCommand": "subcommands",
        **meaning("operands", "argument arguments addArgument action on"),
        **meaning("opens", "allowUnknownOption allowUnknownOptions passThroughOptions"),
        "hideHelp": "hidden",
        "default": "default",
        "env": "variable",
    },
    programs=("program", "commander"),
    given="-h --help -V -v --version help",
)
YARGS = Framework(
    "yargs",
    ("yargs", "Argv"),
    r"""["']yargs(?:/\w+)?["']|\byargs\s*(?:=>|\)?\s*\.)""",
    (
        Maker("command", "command", ("name", "_", "table"), use="chains", fewest=2),
        Maker("option|options", "flag", ("name", "settings"), use="chains", fewest=2),
        Maker("alias", "flag", ("name", "name"), use="chains", fewest=2),
        Maker("default", "flag", ("name", "default"), use="chains", fewest=2),
        Maker(
            "boolean|string|number|array|count|choices|describe|nargs|help|config",
            "flag",
            ("name",),
            use="chains",
            fewest=1,
        ),
    ),
    {
        **meaning("name", "scriptName alias aliases"),
        **meaning("table", "option options builder"),
        **meaning("hidden", "hidden deprecated"),
        **meaning("operands", "positional commandDir"),
        "command": "subcommands",
        "default": "default",
        "parserConfiguration": "settings",
        **meaning("opens", "unknown-options-as-args halt-at-non-option"),
    },
    programs=("yargs",),
    given="-h --help --version help completion",
    class_names={"command": "name"},
    is_lenient=True,
)


def _record(declared: Declaration, term: Callable[[Value], Term]) -> Record | None:
    members = [one for one in map(term, declared.body) if isinstance(one, Declaration)]
    fields = [
        Field((one.name,), one.line, one.type, one.value, one.name[:1] in "_#") for one in members if one.name
    ]
    is_data = all(one.kind == "variable" or not one.body for one in members)
    if not fields or not is_data:
        return None
    for base in map(term, declared.bases):
        fields.append(Field((), declared.line, base.text if isinstance(base, Name) else "?"))
    return Record(declared.name, declared.line, fields, False, is_open=any(not one.name for one in members))


DIALECT = Dialect(
    TERMS,
    (COMMANDER, YARGS),
    (r"""\benv(?:\??\.|\[["'`])([A-Za-z_]\w*)(?![\w($])""", r"""\benv(?:\.get)?\(\s*["'](\w+)["']"""),
    _record,
)
