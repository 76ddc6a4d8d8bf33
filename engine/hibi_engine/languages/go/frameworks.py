"""How Go programs declare their flags, read the environment, and tag their settings."""

from collections.abc import Callable

from ...formats.patterns import lazy
from ..framework import Dialect, Field, Framework, Maker, Record, meaning
from ..terms import Declaration, String, Term, Value
from .terms import TERMS

_TYPE = (
    r"(?:Bool|String|U?[Ii]nt|Float|Duration|IP|Bytes|Text)"
    r"(?:\d+|Slice|Array|ToString|ToInt|Hex|Base|Net|Mask){0,2}"
)
_FLAG_SET = (
    Maker(f"{_TYPE}VarP", "flag", ("_", "long", "short", "default"), use="adds", fewest=5),
    Maker(f"{_TYPE}Var", "flag", ("_", "long", "default"), use="adds", fewest=4),
    Maker("(?:Count)?VarPF?", "flag", ("_", "long", "short"), use="adds", fewest=4),
    Maker("(?:Count)?Var", "flag", ("_", "long"), use="adds", fewest=3),
    Maker("CountP|(?:Bool)?FuncP", "flag", ("long", "short"), use="adds", fewest=3),
    Maker("Count|(?:Bool)?Func", "flag", ("long",), use="adds", fewest=2),
    Maker(f"{_TYPE}P", "flag", ("long", "short", "default"), use="adds", fewest=4),
    Maker(_TYPE, "flag", ("long", "default"), use="adds", fewest=3),
)
_PFLAG_PROPERTIES = {
    **meaning("opens", "SetInterspersed SetNormalizeFunc SetGlobalNormalizationFunc ParseErrorsWhitelist"),
    **meaning("opens", "AddFlag AddFlagSet AddGoFlag AddGoFlagSet"),
}
COBRA = Framework(
    "cobra",
    ("cobra", "Flags", "PersistentFlags"),
    r'/cobra"|\.(?:Persistent)?Flags\(\)\n|Flags\(\)\.\w+\(',  # a file may add to another's command
    (Maker(r"cobra\.Command", "command"), *_FLAG_SET),
    {
        **_PFLAG_PROPERTIES,
        **meaning("name", "Use Aliases"),
        **meaning("same", "Flags PersistentFlags LocalFlags"),
        **meaning("hidden", "Hidden Deprecated"),
        **meaning("opens", "DisableFlagParsing FParseErrWhitelist"),
        **meaning("operands", "Run RunE"),
        "AddCommand": "subcommands",
    },
    given="-h --help -v --version help completion",
)
PFLAG = Framework(
    "pflag",
    ("pflag",),
    r'/pflag"',
    (Maker("NewFlagSet", "group"), *_FLAG_SET),
    _PFLAG_PROPERTIES,
    programs=("pflag", "flag", "CommandLine"),
)
FLAG = Framework(
    "flag",
    ("flag",),
    r'(?m)^(?:import)?\s*(?:\w+ )?"flag"$',
    (Maker("NewFlagSet", "group"), *_FLAG_SET),
    programs=("flag", "CommandLine"),
    given="-h --h --help",
    is_lenient=True,
    stops_at_operand=True,
)
URFAVE = Framework(
    "urfave/cli",
    ("urfave", "codegangsta"),
    r"(?:urfave|codegangsta)/cli",
    (
        Maker(r"cli\.(?:App|NewApp)", "program"),
        Maker(r"cli\.Command", "command"),
        Maker(r"cli\.\w+Flag", "flag"),
    ),
    {
        **meaning("name", "Name Aliases ShortName"),
        **meaning("has", "Flags MutuallyExclusiveFlags"),
        **meaning("subcommands", "Commands Subcommands"),
        **meaning("variable", "EnvVar EnvVars"),
        **meaning("operands", "Action DefaultCommand CommandNotFound"),
        **meaning("opens", "SkipFlagParsing StopOnNthArg AllowExtFlags"),
        "Value": "default",
        "Hidden": "hidden",
    },
    given="-h --help -v --version help h completion",
    is_lenient=True,
)

_TAG = lazy(r'\b(?:yaml|json|toml|mapstructure|koanf|hcl|config):\\?"([^"\\]*)')


def _record(declared: Declaration, term: Callable[[Value], Term]) -> Record | None:
    """A field without a tag has its own name for a key, in any case."""
    fields, is_tagged, is_open = [], False, False
    for member in map(term, declared.body):
        if not isinstance(member, Declaration) or member.name[:1].islower():
            continue
        written = "".join(tag.text for tag in map(term, member.decorators) if isinstance(tag, String))
        tags = [tag.split(",") for tag in _TAG.findall(written)]
        names = [tag[0] for tag in tags if tag[0] not in ("", "-")]
        options = {option for tag in tags for option in tag[1:]}
        is_tagged = is_tagged or bool(tags)
        is_open = is_open or "remain" in options
        if options & {"inline", "squash"} or not (member.name or names):
            fields.append(Field((), member.line, member.type))
        elif names or not tags or any(not tag[0] for tag in tags):
            # A YAML decoder ignores a tag that is only for JSON.
            is_own_name_valid = not names or "yaml:" not in written
            spellings = tuple(
                dict.fromkeys([*names, *([member.name] if is_own_name_valid and member.name else [])])
            )
            fields.append(Field(spellings, member.line, member.type, None, "deprecated" in written.lower()))
    return Record(declared.name, declared.line, fields, is_tagged, is_open, False) if fields else None


DIALECT = Dialect(
    TERMS,
    (COBRA, PFLAG, FLAG, URFAVE),
    (
        r'(?:[Gg]et[Ee]nv\w*|LookupEnv|EnvVars?|BindEnv)\((?:"[^"\n]*", *)?"(\w+)"\s*\)',
        r'\benv(?:config)?:"(\w+)',
    ),
    _record,
    r"func \(\w+ \*?(\w+)\) Unmarshal",
)
