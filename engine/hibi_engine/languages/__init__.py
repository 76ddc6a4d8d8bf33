"""Which language a file is in. A language's row is loaded on first use."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .language import Language

# Grammar: the module that has its row, the family that its code can move within, its file endings.
_PROGRAMS = {
    "python": ("python.syntax", "python", "py pyi pyw"),
    "typescript": ("script.syntax", "script", "ts mts cts"),
    "tsx": ("script.syntax", "script", "tsx"),
    "javascript": ("script.syntax", "script", "js jsx mjs cjs"),
    "rust": ("rust.syntax", "rust", "rs"),
    "go": ("go.syntax", "go", "go"),
    "java": ("java.syntax", "java", "java"),
    "c": ("c.syntax", "c", "c"),
    "cpp": ("c.syntax", "c", "h cc cpp cxx hh hpp hxx"),
    "csharp": ("csharp.syntax", "csharp", "cs"),
    "kotlin": ("kotlin", "kotlin", "kt kts"),
    "swift": ("swift", "swift", "swift"),
    "ruby": ("ruby", "ruby", "rb rake gemspec"),
    "php": ("php", "php", "php"),
    "bash": ("bash", "bash", "sh bash"),
}
_DATA = {
    "json": ("json", "json", "json jsonc"),
    "yaml": ("yaml", "yaml", "yaml yml"),
    "toml": ("toml", "toml", "toml"),
    "ini": ("ini", "ini", "ini"),
    "xml": ("xml", "xml", "xml xsd xsl xslt plist csproj fsproj vbproj props targets nuspec"),
    "hcl": ("hcl", "hcl", "hcl tf tfvars"),
    "sql": ("sql", "sql", "sql"),
    "proto": ("proto", "proto", "proto"),
    "graphql": ("graphql", "graphql", "graphql graphqls gql"),
    "dockerfile": ("dockerfile", "dockerfile", "dockerfile containerfile"),
    "make": ("make", "make", "mk"),
    "gomod": ("gomod", "gomod", ""),
}
_BY_NAME = {
    **dict.fromkeys(("dockerfile", "containerfile"), "dockerfile"),
    **dict.fromkeys(("makefile", "gnumakefile"), "make"),
    **dict.fromkeys(("setup.cfg", ".flake8", ".coveragerc", ".pylintrc", ".editorconfig"), "ini"),
    "go.mod": "gomod",
}
# Endings that take a file out of use: `Dockerfile.dev` is a Dockerfile, and `Dockerfile.old` is not.
_SET_ASIDE = ("bak", "old", "orig", "disabled", "off", "example", "sample", "md", "rst", "txt")
_TEMPLATES = ("dockerignore", "j2", "tmpl", "tpl")
_STUBS = (".pyi", ".d.ts")
_KNOWN = _PROGRAMS | _DATA
_BY_ENDING = {ending: name for name, (_, _, endings) in _KNOWN.items() for ending in endings.split()}


def _ending(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[2].lower()


def language_of(path: str) -> str | None:
    """None for a file that is graded as text."""
    name = path.rpartition("/")[2].lower()
    if name in _BY_NAME or "." not in name:
        return _BY_NAME.get(name)
    ending = _ending(path)
    if ending not in _BY_ENDING and name.startswith("dockerfile.") and ending not in _SET_ASIDE + _TEMPLATES:
        return "dockerfile"
    return _BY_ENDING.get(ending)


def is_program(path: str) -> bool:
    """Whether the file is in a programming language, and not data, a schema or a build recipe."""
    return language_of(path) in _PROGRAMS


def family(path: str) -> str:
    name = language_of(path)
    return _KNOWN[name][1] if name else f"text.{_ending(path)}"


def can_become(old: str, new: str) -> bool:
    """Whether a renamed file can still be what it was: not a backup, a stub or another language."""
    if old.endswith(_STUBS) < new.endswith(_STUBS):
        return False
    if family(old) == family(new) or "." not in new.rpartition("/")[2][1:]:
        return True
    return language_of(old) is None and _ending(new) not in _SET_ASIDE


@cache
def load(name: str) -> "Language":
    language: Language = getattr(import_module(f".{_KNOWN[name][0]}", __package__), name.upper())
    return language
