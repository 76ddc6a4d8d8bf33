"""Names that belong to a language or a common tool, even where a repository once had one like them."""

import builtins
import re
import sys

from ..code import family
from ..languages.language import kinds

_EVERYWHERE = kinds("self cls this true false null nil undefined none default async await main init new")
_BUILT_IN = {
    "python": frozenset(dir(builtins)) | kinds("unicode long basestring xrange Any Optional"),
    "script": kinds(
        "const string number boolean String Object Array Map Set Promise Error Date JSON Math Number Boolean"
        " Symbol RegExp Buffer URL URLSearchParams Headers FormData Blob AbortController AbortSignal"
        " ReadableStream DOMException TypeError fetch require window document console process"
    ),
    "rust": kinds("String Option Result Some None Ok Err Vec Box Self Default Debug Display Clone Iterator"),
    "go": kinds("string error len min max append"),
    "java": kinds("String Object Map Set List Date Integer Boolean Class Optional Iterator Exception"),
}
WELL_KNOWN = _EVERYWHERE.union(*_BUILT_IN.values())
LIBRARIES = frozenset(sys.stdlib_module_names) | kinds(
    "std alloc fmt fs net strings bytes errors context sync log url path util stream https java javax android"
    " git pip pip3 pipx uv poetry conda npm yarn pnpm cargo rustup rustc go mvn gradle docker kubectl helm"
    " curl"
    " wget brew apt apt-get dnf yum grep find ls tar make cmake pytest tox gunicorn uwsgi gh"
    " rsync ssh sed awk uvicorn hypercorn twine sphinx-build mkdocs tsc eslint prettier ruff black mypy sudo"
)
RUNNERS = kinds("python python3 node npx java")  # they pass flags on
VARIABLES = re.compile(
    r"(?i:\w+_proxy)$|(HTTP|XDG|LC|SSL|NODE|NPM|RUST|CARGO|GIT|GITHUB|AWS|JAVA|DOCKER|REMOTE|CONTENT)_"
    r"|(NO_COLOR|FORCE_COLOR|VIRTUAL_ENV|PATH_INFO|SCRIPT_NAME|QUERY_STRING|REQUEST_METHOD)$"
)
# Bases that give a type only the members that follow them here.
INERT_BASES = kinds(
    "object Object Generic Protocol ABC Exception Error RuntimeError ValueError RuntimeException Enum IntEnum"
    " Serializable Cloneable NamedTuple TypedDict Mapping MutableMapping Sequence Iterable Iterator dict list"
    " KeyError TypeError LookupError Warning UserWarning IOException Mutex RWMutex Comparable Closeable"
)
INHERITED = kinds(
    "get items keys values pop popitem update clear copy setdefault append extend insert remove index count"
    " args name value message stack cause toString equals hashCode getMessage getCause Lock Unlock"
)


def is_built_in(name: str, path: str) -> bool:
    """In the language of the file."""
    return name in _EVERYWHERE or name in _BUILT_IN.get(family(path), ())
