"""How pages speak of each ecosystem's language versions, packages and features."""

from typing import NamedTuple


class Ecosystem(NamedTuple):
    family: str  # of its language
    name: str  # of its runtime
    spellings: str  # a pattern for that name
    parts: int  # how many parts of a runtime's version tell releases apart
    feature: str = "feature"
    # Patterns for a dependency on a package, with the groups `name`, and `features` or `version`.
    features: tuple[str, ...] = ()
    versions: tuple[str, ...] = ()
    clue: str = ""  # any text that they match has this
    takes_later: bool = False  # a version stands for later ones with the same first number other than zero


_CRATE = r"(?m)^[ \t]*+(?P<name>[\w-]++) *+= *+"
_RELEASE = r"(?P<version>\d{1,9}(?:\.\d{1,9}){1,3})"
ECOSYSTEMS = (
    Ecosystem(
        "python",
        "Python",
        r"C?[Pp]ython",
        2,
        "extra",
        (
            r"(?:install|add|--with|--from) (?:-[\w-]++ )*+[\"']?"
            r"(?P<name>[\w.-]++)\\?\[(?P<features>[\w, -]++)\\?\]",
        ),
        clue="[",
    ),
    Ecosystem("script", "Node.js", r"[Nn]ode(?:\.?[jJ][sS])?", 1),
    Ecosystem("go", "Go", r"Go|[Gg]olang", 2),
    Ecosystem(
        "rust",
        "Rust",
        r"[Rr]ustc?|MSRV",
        2,
        features=(
            rf"{_CRATE}\{{[^{{}}]{{0,200}}?(?<![\w-])features *= *\[(?P<features>[^\[\]]*+)\]",
            r"cargo (?:add|install) (?P<name>[\w-]++) [^\n]{0,80}?--features[ =]"
            r"(?P<features>[\w,-]++|\"[\w ,-]++\")",
        ),
        versions=(rf"{_CRATE}(?:\{{ *+version *+= *+)?\"\^?(?P<version>\d{{1,9}}(?:\.\d{{1,9}}){{0,2}})\"",),
        takes_later=True,
    ),
    Ecosystem(
        "java",
        "Java",
        r"Java|JDK",
        1,
        versions=(
            rf"<artifactId>(?P<name>[\w.-]++)</artifactId>\s*+<version>{_RELEASE}</version>",
            rf"[\"'](?P<name>[\w.-]++:[\w.-]++):{_RELEASE}[\"']",
        ),
    ),
)
BY_FAMILY = {ecosystem.family: ecosystem for ecosystem in ECOSYSTEMS}
