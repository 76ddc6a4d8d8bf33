"""Whether something is surely gone: not merely unfound, but with nothing left that could provide it."""

import re

from .codebase import Codebase
from .foreign import INERT_BASES, INHERITED
from .mentions import Reading
from .namespaces import Parts
from .things import Thing

_HOOKS = ("__getattr__", "__getattribute__", "deref")
_DEFINER = re.compile(r"\b(?:fn|def|const|type)\Z")
_MADE_FLAG = re.compile(r"""["'`]--(?:["'`] ?\+|\$?\{|%s)""")
_TEMPLATE = re.compile(r"""["'`]([A-Z][A-Z\d_]*)_["'`{%$]|refix[^"'\n]{0,30}["'](\w+?)_?["']""")


def lacks(code: Codebase, reading: Reading) -> bool:
    name = reading.name
    if reading.kind == "path":
        # Prose often leaves out a leading `src/`.
        return not code.files.has_path(name) and (reading.firm or not code.files.has_path(f"src/{name}"))
    if reading.kind == "flag":
        return _lacks_flag(code, name[2:].removeprefix("no-"))
    if reading.kind == "key":
        is_alive = _is_composed(code, name) or is_tested(code, name)
        return all(has_vanished(code, one) for one in _spellings(name)) and not is_alive
    if code.find(reading):
        return False
    is_ours = reading.kind == "name" and reading.parts[0] in code.files.packages
    if has_vanished(code, name) and (is_ours or not is_tested(code, name)):
        return not code.files.under(name) and not _is_composed(code, name)
    if not reading.firm:
        return False
    if reading.kind == "parameter":
        callees = code.callees(reading)
        named = code.find(Reading("name", reading.parts, home=reading.home))
        is_alias = any(one.kind == "variable" and not one.owner for one in named)  # `connect = Connect`
        return bool(callees) and not is_alias and not any(callee.is_open for callee in callees)
    if len(reading.parts) == 1:
        return False
    if owners := code.owners(reading.parts[:-1]):
        # Python's `control.ping` is a variable's, even where a class is called `control`.
        is_variable = (
            len(reading.parts) == 2 and reading.parts[0].islower() and owners[0].file.endswith(".py")
        )
        return not (is_variable and not reading.home) and _type_lacks(code, owners, name)
    return _module_lacks(code, reading.parts[:-1], name)


def has_vanished(code: Codebase, word: str) -> bool:
    """The product has it in comments at most, and no test, example or vendored file defines it."""
    files = code.files.holding(word)
    if any(file.uses(word) for file in files if file.role not in ("test", "aside")):
        return False
    return not any(
        not one.owner for file in files if file.role in ("test", "aside") for one in file.named(word)
    )


def is_tested(code: Codebase, word: str) -> bool:
    """Tests are run, so what they use still exists somewhere, if only in another library."""
    return any(file.uses(word) for file in code.files.holding(word) if file.role == "test")


def may_inherit(code: Codebase, owners: list[Thing], name: str) -> bool:
    """From a type that is not ours."""
    ancestors, closed = code.ancestry(owners)
    is_common = name in INHERITED or name.startswith("__")
    return not closed or (is_common and any(INERT_BASES.intersection(one.bases) for one in ancestors))


def _lacks_flag(code: Codebase, bare: str) -> bool:
    """A variable of its name may outlive a flag, unless the code makes flags of names."""
    product = [file for file in code.files.holding(bare) if file.role not in ("test", "aside")]
    if any(file.uses(f"--{bare}") or file.uses(f"no-{bare}") or file.strings(bare) for file in product):
        return False
    plugin, _, option = bare.partition("-")
    if option and any(file.strings(option) for file in code.files.under(plugin)):
        return False  # `--mail-password` is the `password` of the plugin `mail`
    for spelling in _spellings(bare):
        for file in code.sources(spelling):
            is_made = file in code.deriving_flags(spelling) or _MADE_FLAG.search(file.load().content)
            if (is_made or spelling == bare != bare.partition("-")[0]) and file.uses(spelling):
                return False
    return True


def _is_composed(code: Codebase, name: str) -> bool:
    """`APP_PORT`, where the code puts `APP_` before `PORT`, or before the name of a field."""
    for cut in re.finditer("_", name) if name.isupper() else ():
        prefix, rest = name[: cut.start()], name[cut.end() :]
        if rest and any(file.strings(prefix) and file.strings(rest) for file in code.sources(prefix, rest)):
            return True  # a table of sections and their keys
        files = (file for word in (prefix, prefix + "_", prefix.lower()) for file in code.sources(word))
        templates = (match for file in files for match in _TEMPLATE.finditer(file.load().content))
        if rest and any(prefix == (one[1] or one[2]).upper() for one in templates):
            return not all(has_vanished(code, one) for one in _spellings(rest.lower()))
    return False


def _type_lacks(code: Codebase, owners: list[Thing], name: str) -> bool:
    ancestors, _ = code.ancestry(owners)
    if may_inherit(code, owners, name) or any(code.members(ancestors, hook) for hook in _HOOKS):
        return False
    return not any(_may_provide(code, owner, name) for owner in ancestors)


def _may_provide(code: Codebase, owner: Thing, name: str) -> bool:
    """It may be assigned from outside, made by a macro, hidden by a syntax error, or come with a trait."""
    escaped = re.escape(name)
    for file in code.sources(owner.name, name):
        content = file.load().content
        body = content[slice(*owner.span)] if file.path == owner.file else ""
        places = re.finditer(rf" {escaped}\b", content) if file.uses(name) else ()
        written = [one for one in places if _DEFINER.search(content, max(0, one.start() - 6), one.start())]
        if (
            re.search(
                rf"""(?:self|this|cls)\.{escaped}\b|["']{escaped}["']|(?:public|readonly) {escaped}\b""", body
            )
            or re.search(rf"{owner.name}\.(?:prototype\.)?{escaped} *=", content)
            or re.search(rf"\w\.{escaped} = ", body)
            or len(written) > len(file.named(name))
        ):
            return True
    # The public type may be a facade, with a private one behind it.
    hidden = (f"_{owner.name}", f"{owner.name}Impl")
    if any(code.members(code.types((one,)), name) for one in hidden):
        return True
    others = (
        {one.owner for one in code.named(name) if not one.parameter} if owner.file.endswith(".rs") else ()
    )
    return any(
        f"trait {other}" in file.load().content for other in others if other for file in code.sources(other)
    )


def _module_lacks(code: Codebase, parts: Parts, name: str) -> bool:
    if len(parts) > 1 and any(one.kind != "module" for one in code.inside(parts[:-1], parts[-1])):
        return False  # an object that hides a module of its name
    if modules := [file for file in code.modules(parts) if file.language in ("python", "go")]:
        if modules[0].language == "python":
            if parts[0] not in code.files.packages:
                return False  # `app.send` is as likely an object's as the module's
            if len(parts) > 1 and any(file.imports(parts[-1]) for file in code.modules(parts[:-1])):
                modules += code.modules(parts[-1:])  # its package may export another module by that name
        return not any(file.uses(name) or file.exports_anything for file in modules)
    package = (file for file in code.files.under(parts[-1]) if file.module[-len(parts) - 1 : -1] == parts)
    return name[0].isupper() and any(file.language == "java" for file in package)


def _spellings(key: str) -> set[str]:
    words = re.split(r"[-_]", key.rpartition(".")[2])
    pascal = "".join(word[:1].upper() + word[1:] for word in words)
    return {
        key,
        key.upper().replace("-", "_"),
        "-".join(words),
        "_".join(words),
        pascal,
        pascal[:1].lower() + pascal[1:],
    } - {""}
