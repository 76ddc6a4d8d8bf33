"""How Rust programs declare their flags, read the environment, and derive their settings."""

import re
from collections.abc import Callable

from tree_sitter import Node

from ...spellings import respell
from ..framework import Dialect, Field, Framework, Maker, Record, meaning
from ..terms import Call, Declaration, Items, Name, String, Term, Value
from .terms import TERMS

CLAP = Framework(
    "clap",
    ("clap", "structopt", "Arg", "ArgMatches", "Subcommand"),
    r"\b(?:clap|structopt)\b|\bArg::new\(|\bArgMatches\b|#\[(?:arg|command)\(",
    (
        Maker(r"(?:\w*Command|App)\.(?:new|with_name)|#command", "command", ("name",)),
        Maker("command!|app_from_crate!|#parser", "program"),
        Maker(r"Arg\.(?:new|with_name)|#arg", "flag", ("id",)),
        Maker("arg_from_usage", "flag", ("spec",), use="chains"),
        Maker(r"arg!|Arg\.from_usage|Arg\.from", "flag", ("spec",)),
    ),
    {
        **meaning("name", "name bin_name alias aliases visible_alias visible_aliases"),
        **meaning("short", "short short_alias short_aliases visible_short_alias visible_short_aliases"),
        **meaning("has", "arg args"),
        **meaning("subcommands", "subcommand subcommands"),
        **meaning("operands", "allow_external_subcommands external_subcommand"),
        **meaning("default", "default_value default_value_t default_values_t"),
        **meaning("hidden", "hide hidden"),
        **meaning("opens", "trailing_var_arg allow_hyphen_values ignore_errors"),
        **meaning("opens", "long_flag short_flag infer_long_args multicall args_from_usage"),
        **meaning("action", "setting settings global_setting"),
        "long": "long",
        "env": "variable",
    },
    given="-h --help -V --version help",
    actions=meaning("opens", "TrailingVarArg AllowExternalSubcommands AllowLeadingHyphen"),
)
_DERIVES = {"Parser", "Args", "Subcommand", "StructOpt", "Clap"}
_CLAP_ATTRIBUTES = ("arg", "command", "clap", "structopt")


def _term(value: Value) -> Term:
    return DIALECT.term(value)


def _entries(declared: Declaration, *attributes: str) -> list[tuple[str, Value]]:
    calls = [one for one in declared.decorators if isinstance(one, Call) and one.name in attributes]
    return [entry for call in calls for entry in call.keywords]


def _strings(entries: list[tuple[str, Value]], *keys: str) -> list[str]:
    terms = [_term(value) for key, value in entries if key in keys]
    terms += [_term(inner) for one in terms if isinstance(one, Items) for inner in one.values]
    return [one.text for one in terms if isinstance(one, String)]


def _derived(node: Node) -> Term:
    """A type that derives a parser becomes the builder's calls that it stands for."""
    declared = TERMS[node.type](node)
    if isinstance(declared, Declaration) and _DERIVES & {key for key, _ in _entries(declared, "derive")}:
        return declared._replace(value=_command(declared, "#parser", "kebab-case"))
    return declared


def _command(declared: Declaration, maker: str, style: str) -> Call:
    entries = _entries(declared, *_CLAP_ATTRIBUTES)
    if maker == "#command" and not any(key == "name" for key, _ in entries):
        entries.insert(0, ("name", String(respell(declared.name, style))))
    style = next(iter(_strings(entries, "rename_all")), style)
    parts = [_part(member, style) for member in declared.body if isinstance(member, Declaration)]
    entries = [(key, value) for key, value in entries if key != "subcommand"]
    return Call(maker, (declared.line, declared.line), keywords=[*entries, ("args", Items(parts))])


def _part(member: Declaration, style: str) -> Value:
    entries = _entries(member, *_CLAP_ATTRIBUTES)
    keys = {key for key, _ in entries}
    if "skip" in keys or "from_global" in keys:
        return Items(())
    if member.kind == "class":
        return _command(member, "#parser" if keys & {"flatten", "external_subcommand"} else "#command", style)
    if not member.name or keys & {"flatten", "subcommand"}:
        path = re.findall(r"\w+", member.type.partition("<")[2] or member.type) or ["?"]
        return Name(path[-1], Name(path[-2]) if path[1:] else None)
    label = next(iter(_strings(entries, "id", "name")), respell(member.name, style))
    entries = [(key, value) for key, value in entries if key != "name"]
    first = min((one.lines[0] for one in member.decorators if isinstance(one, Call)), default=member.line)
    return Call("#arg", (first, member.line), None, [String(label)], entries)


def _record(declared: Declaration, _: Callable[[Value], Term]) -> Record | None:
    members = [one for one in declared.body if isinstance(one, Declaration) and one.name]
    if declared.type != "struct_item" or not members:
        return None
    entries = _entries(declared, "serde")
    style = next(iter(_strings(entries, "rename_all")), "")
    fields = []
    for member in members:
        own = _entries(member, "serde")
        keys = {key for key, _ in own}
        names = [*(_strings(own, "rename") or [respell(member.name, style)]), *_strings(own, "alias")]
        written = "?" if keys & {"with", "deserialize_with"} else member.type
        is_hidden = any(
            isinstance(one, Call) and one.name in ("deprecated", "doc") for one in member.decorators
        )
        if not keys & {"skip", "skip_deserializing"}:
            fields.append(
                Field(() if "flatten" in keys else tuple(names), member.line, written, None, is_hidden)
            )
    is_decoded = any(key == "Deserialize" for key, _ in _entries(declared, "derive"))
    is_open = any(key in ("from", "try_from", "transparent", "tag", "remote") for key, _ in entries)
    return Record(declared.name, declared.line, fields, is_decoded, is_open, is_exact=is_decoded)


DIALECT = Dialect(
    {**TERMS, "struct_item": _derived, "enum_item": _derived},
    (CLAP,),
    (r'(?:\bvar(?:_os)?\(|env!\(|env(?:_var)?\(|\benv *= *)\s*"(\w+)"',),
    _record,
    r"Deserialize<[^>]*> for (\w+)",
)
