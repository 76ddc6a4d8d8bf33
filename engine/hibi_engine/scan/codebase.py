"""What a reading means in one version of a repository's code."""

import re

from .files import SourceFile
from .foreign import LIBRARIES, RUNNERS, VARIABLES, WELL_KNOWN, is_built_in
from .mentions import Reading, is_distinct
from .namespaces import Files, Namespaces, Parts
from .things import OWNER_KINDS, Thing

_FLAG_DERIVERS = ("clap", "structopt", "argh", "typer", "tyro", "fire", "kong", "meow", "yargs")


class Codebase(Namespaces):
    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self._found: dict[Reading, list[Thing]] = {}

    def find(self, reading: Reading) -> list[Thing]:
        if reading not in self._found:
            found = self._find(reading)
            self._found[reading] = [one for one in found if one.file == reading.home] or found
        return self._found[reading]

    def callees(self, reading: Reading) -> list[Thing]:
        """What a parameter is given to."""
        found = self.find(Reading("name", reading.parts, home=reading.home))
        found = found or self.find(Reading("member", reading.parts))
        made = (made for one in found if one.kind in OWNER_KINDS for made in self.constructors(one))
        return [*(one for one in found if one.kind == "function"), *made]

    def declares(self, reading: Reading, parameter: Thing) -> bool:
        """Whether the callee has it itself, and does not merely pass options on to what has."""
        return any(parameter in callee.parameters for callee in self.callees(reading))

    def _find(self, reading: Reading) -> list[Thing]:
        parts, name = reading.parts, reading.name
        if reading.kind == "path":
            return [Thing(name, name, "path")] if self.files.has_path(name) else []
        if reading.kind == "flag":
            return self._flag(name, reading.parameter)
        if reading.kind == "key":
            return self._key(name)
        if not self.files.holding(name) and not self.files.under(name):
            return []
        if reading.kind == "parameter":
            return self._parameter(reading)
        if reading.kind == "member":
            return self._member(parts[:-1], name)
        if len(parts) > 1:
            at_home = (file for file in self.sources(name) if file.path == reading.home)
            own = [one for file in at_home for one in file.named(name) if one.label == ".".join(parts)]
            return own or self.inside(parts[:-1], name)
        if name in self.files.packages:
            return []
        found = [one for one in self.named(name) if one.kind != "key" and not is_built_in(name, one.file)]
        defined = [one for one in found if not one.parameter]
        if any(not one.owner and one.kind in OWNER_KINDS for one in defined):
            return [one for one in defined if not one.owner]  # not its constructors, nor a nested namesake
        return defined or found or self._key(name)

    def _member(self, receiver: Parts, name: str) -> list[Thing]:
        """The receiver must come from our code, or be a variable that is named after the member's owner."""
        head = receiver[0] if receiver else ""
        if receiver and (
            head in LIBRARIES or (head in WELL_KNOWN and not self.is_ours(head)) or self.owners(receiver)
        ):
            return []
        if receiver and receiver[-1][0].isupper() and receiver[-1] not in self.files.packages:
            return [one for one in self.named(name) if one.owner == receiver[-1] and not one.parameter]
        members = [one for one in self.named(name) if one.owner and not one.parameter and one.kind != "key"]
        if not receiver or not members or self.is_ours(head):
            return members
        if any(not one.owner and one.kind != "key" for one in self.named(head)):
            return members
        return [one for one in members if len(receiver) == 1 and _is_named_after(head, one.owner)]

    def _parameter(self, reading: Reading) -> list[Thing]:
        parts, name = reading.parts, reading.name
        if len(self.files.holding(name)) <= len(self.files.holding(parts[-1])) and not self.named(name):
            return []  # the rarer word is the quicker way to rule it out
        callees = self.callees(reading)
        found = [one for callee in callees for one in callee.parameters if one.name == name]
        takes_options = any(callee.is_open or not callee.file.endswith(".py") for callee in callees)
        if (
            not found
            and is_distinct(name)
            and (takes_options or (not callees and parts[0] in self.files.packages))
        ):
            return [one for one in self.named(name) if one.owner and one.kind not in ("function", "key")]
        return found

    def _flag(self, flag: str, program: str) -> list[Thing]:
        if flag in ("--help", "--version") or (program and not self._may_run(program)):
            return []
        bare = flag[2:]
        found = [one for form in (flag, bare) for file in self.sources(bare) for one in file.strings(form)]
        if found := [one._replace(symbol=flag) for one in found if one.kind == "flag"]:
            return found
        field = bare.replace("-", "_")
        named = (one for file in self.deriving_flags(field) for one in file.named(field))
        return [one for one in named if one.kind in ("variable", "parameter")]

    def deriving_flags(self, word: str) -> list[SourceFile]:
        """The files with the word that use a parser which makes flags of fields or parameters."""
        files = ((file, parser) for parser in _FLAG_DERIVERS for file in self.sources(word, parser))
        return list(dict.fromkeys(file for file, parser in files if file.uses(parser)))

    def _may_run(self, program: str) -> bool:
        """Where a manifest names the project, a program that nothing here names is another's."""
        if program in self.files.packages or program in RUNNERS:
            return True
        is_named = self.files.holding(program) or self.files.under(program.partition(".")[0])
        return program not in LIBRARIES and (bool(is_named) or len(self.files.packages) < 2)

    def _key(self, key: str) -> list[Thing]:
        if not is_distinct(key) and not re.search(r"\w[-.]\w", key):
            return []
        if VARIABLES.match(key) and key.partition("_")[0].lower() not in self.files.packages:
            return []
        files, last = list(self.sources(key)), key.rpartition(".")[2]
        entries = (one for file in files if file.role == "data" for one in file.named(last))
        return [one for one in entries if f".{one.symbol}".endswith(f".{key}")] or [
            one for file in files if file.role == "code" for one in file.strings(key) if one.kind != "string"
        ]


def _is_named_after(variable: str, owner: str) -> bool:
    """`client`, `async_client`, `c` or `cmd`."""
    short, owner = variable.lower().replace("_", ""), owner.partition(".")[0].lower()
    letters = iter(owner)
    abbreviates = short[:1] == owner[:1] and all(letter in letters for letter in short)
    return variable[0].islower() and (abbreviates or owner.endswith(short) or short.endswith(owner))
