"""How Python programs declare their flags, read the environment, and type their settings."""

from collections.abc import Callable

from ...formats.patterns import lazy
from ..framework import Dialect, Field, Framework, Maker, Record, meaning
from ..terms import Call, Declaration, Name, String, Term, Value
from .terms import TERMS

ARGPARSE = Framework(
    "argparse",
    ("ArgumentParser", "OptionParser", "add_argument", "add_parser", "add_option"),
    r"(?:Argument|Option)Parser\(|\.add_(?:argument|parser|option)\(",
    (
        Maker(r"\w*(?:Argument|Option)Parser", "program"),
        Maker("add_parser", "command", ("name",), use="adds"),
        Maker("add_argument|add_option", "flag", rest="spec", use="adds", fewest=1),
    ),
    {
        **meaning("name", "prog aliases"),
        **meaning("same", "add_subparsers add_argument_group add_mutually_exclusive_group"),
        **meaning("action", "action nargs help"),
        **meaning("opens", "parse_known_args parse_known_intermixed_args prefix_chars"),
        "parents": "has",
        "default": "default",
        "env_var": "variable",
        "deprecated": "hidden",
    },
    actions={
        **meaning("opens", "REMAINDER PARSER ..."),
        "BooleanOptionalAction": "negatable",
        "SUPPRESS": "hidden",
    },
    abbreviates=True,
)

_CLICK_PROPERTIES = {
    **meaning("name", "name aliases"),
    **meaning("hidden", "hidden deprecated"),
    "params": "has",
    **meaning("subcommands", "commands add_command"),
    **meaning("opens", "ignore_unknown_options token_normalize_func sources"),
    **meaning("operands", "allow_extra_args cls"),
    "context_settings": "settings",
    "default": "default",
    "envvar": "variable",
}
_CLICK_INERT = r"pass_\w+|wraps|staticmethod|classmethod|with_appcontext|result_callback"
CLICK = Framework(
    "click",
    ("click", "rich_click", "asyncclick", "cloup"),
    r"(?m)^\s*(?:import|from) (?:rich_|async)?cl(?:ick|oup)\b",
    (
        Maker("command|group|Command|Group|AppGroup", "command", ("name",), use="adds"),
        Maker(r"option|Option|(?:version|help|password|confirmation)_option", "flag", rest="spec"),
        Maker("argument|Argument", "operand"),
    ),
    _CLICK_PROPERTIES,
    given="-h --help --version --yes --password",
    inert=_CLICK_INERT,
)
TYPER = Framework(
    "typer",
    ("typer", "command"),
    r"(?m)^\s*(?:import|from) typer\b|^@(?!click)\w+\.command\(",
    (
        Maker("Typer|callback", "program", use="adds"),
        Maker("command", "command", ("name",), use="adds"),
        Maker("add_typer", "command", ("subcommands",), use="chains"),
        Maker("Option", "flag", rest="spec"),
        Maker("Argument", "operand"),
    ),
    _CLICK_PROPERTIES,
    given="-h --help --install-completion --show-completion",
    inert=_CLICK_INERT,
    parameters_are_flags=True,
)
CLEO = Framework(
    "cleo",
    ("cleo",),
    r"(?m)^\s*from cleo\b",
    (Maker(r"\.[oO]ption", "flag", ("name", "short")), Maker(r"\.argument", "operand")),
    {"default": "default", "short_name": "short", "add_option": "has", "options": "has"},
    given="-h --help -q --quiet -v --verbose -V --version --ansi --no-ansi -n --no-interaction help list",
    inert=r"\w*Command",
    class_names={"name": "path"},
)

_DECODED = lazy(r"BaseModel|BaseSettings|Struct")
_PLAIN = lazy(r"dataclass|define|frozen|attrs?|s|NamedTuple|TypedDict|object|Generic")
_ALIASES = ("alias", "validation_alias", "name", "data_key")


def _record(declared: Declaration, term: Callable[[Value], Term]) -> Record | None:
    """A class with annotated fields. Nothing tells how the keys of a file become their names."""
    marks = [
        one for one in map(term, [*declared.decorators, *declared.bases]) if isinstance(one, Name | Call)
    ]
    names = [one.text if isinstance(one, Name) else one.name for one in marks]
    fields, is_open = [], False
    for member in map(term, declared.body):
        if not isinstance(member, Declaration):
            continue
        if member.name in ("__getattr__", "model_config", "Config"):
            is_open = True
        elif member.kind == "variable" and member.type and not member.type.startswith("ClassVar"):
            fields.append(_field(member, term))
    if not fields:
        return None
    bases = names[len(names) - len(declared.bases) :] if declared.bases else []
    fields += [
        Field((), declared.line, base)
        for base in bases
        if not _DECODED.fullmatch(base) and not _PLAIN.fullmatch(base)
    ]
    is_decoded = any(_DECODED.fullmatch(one) for one in names)
    return Record(declared.name, declared.line, fields, is_decoded, is_open, is_exact=False)


def _field(member: Declaration, term: Callable[[Value], Term]) -> Field:
    names, default = [member.name], member.value
    if default and isinstance(call := term(default), Call) and call.name.lower() in ("field", "ib"):
        keywords = dict(call.keywords)
        default = keywords.get("default")
        aliases = [term(keywords[key]) for key in _ALIASES if key in keywords]
        names[:0] = [alias.text for alias in aliases if isinstance(alias, String)]
    return Field(tuple(names), member.line, member.type, default, member.name.startswith("_"))


DIALECT = Dialect(
    TERMS,
    (ARGPARSE, CLICK, TYPER, CLEO),
    (r"""(?:environ(?:\[|\.(?:get|pop|setdefault)\()|getenv\(|env_?var=\[?)\s*["'](\w+)["']""",),
    _record,
)
