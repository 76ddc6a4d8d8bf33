"""How Java programs declare their flags and read the environment."""

from ..framework import Dialect, Framework, Maker, meaning
from .terms import TERMS

PICOCLI = Framework(
    "picocli",
    ("picocli",),
    r"import (?:static )?picocli\.",
    (
        Maker("Command", "command"),
        Maker("Option", "flag"),
        Maker("Parameters", "operand"),
        Maker("Mixin|ArgGroup|Unmatched", "group"),
    ),
    {
        **meaning("name", "name aliases"),
        "names": "spec",
        "subcommands": "subcommands",
        "defaultValue": "default",
        "hidden": "hidden",
        "negatable": "negatable",
    },
    given="-h --help -V --version help generate-completion",
    opening=r"\.(?:set(?:Unmatched|StopAt|Abbreviated|\w+CaseInsensitive)\w*|addOption|addMixin)\(",
    inert=r"\w+",
)

DIALECT = Dialect(TERMS, (PICOCLI,), (r'getenv\((?:\)\.get\w*\()?\s*"(\w+)"',))
