"""Which language a file is in. A language's row is loaded on first use."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .language import Language

# Grammar: the module that has its row, the family that its code can move within, its file endings.
_KNOWN = {
    "python": ("python.syntax", "python", "py pyi pyw"),
    "typescript": ("script.syntax", "script", "ts mts cts"),
    "tsx": ("script.syntax", "script", "tsx"),
    "javascript": ("script.syntax", "script", "js jsx mjs cjs"),
    "rust": ("rust.syntax", "rust", "rs"),
    "go": ("go.syntax", "go", "go"),
    "java": ("java.syntax", "java", "java"),
    "c": ("compiled", "c", "c"),
    "cpp": ("compiled", "c", "h cc cpp cxx hh hpp hxx"),
    "csharp": ("compiled", "csharp", "cs"),
    "kotlin": ("mobile", "kotlin", "kt kts"),
    "swift": ("mobile", "swift", "swift"),
    "ruby": ("interpreted", "ruby", "rb rake gemspec"),
    "php": ("interpreted", "php", "php"),
    "bash": ("interpreted", "bash", "sh bash"),
    "json": ("data", "json", "json jsonc"),
    "yaml": ("data", "yaml", "yaml yml"),
    "toml": ("data", "toml", "toml"),
}
_BY_ENDING = {ending: name for name, (_, _, endings) in _KNOWN.items() for ending in endings.split()}


def _ending(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[2].lower()


def language_of(path: str) -> str | None:
    """None for a file that is graded as text."""
    return _BY_ENDING.get(_ending(path)) if "." in path.rpartition("/")[2] else None


def family(path: str) -> str:
    name = language_of(path)
    return _KNOWN[name][1] if name else f"text.{_ending(path)}"


@cache
def load(name: str) -> "Language":
    language: Language = getattr(import_module(f".{_KNOWN[name][0]}", __package__), name.upper())
    return language
