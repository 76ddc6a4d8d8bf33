"""The `.claims/` store of the TypeScript hibi, versions 2 and 3: a JSON file for each record."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import msgspec

from hibi_engine.errors import HibiError
from hibi_engine.events import Lifecycle, Trust
from hibi_engine.thresholds import MAX_BATCH_BYTES, MAX_BATCH_CLAIMS

from .. import jsonfile

T = TypeVar("T")
Offset = Annotated[int, msgspec.Meta(ge=0, le=2**32)]
# The original cuts a quote's context by UTF-16 units, which can leave half an emoji.
ESCAPE = re.compile(rb"\\(?:ud[89ab]..\\ud[c-f]..|(ud[89a-f]..)|.)", re.IGNORECASE)


class Stored(msgspec.Struct, rename="camel", kw_only=True):
    """What this hibi has no use for is skipped."""


class Config(Stored):
    version: str = "v2"


class Selector(Stored):
    """The fields of every kind that is read."""

    kind: str
    exact: str = ""
    prefix: str = ""
    suffix: str = ""
    start: Offset = 0
    id: str = ""
    path: str = ""
    glob: str = ""
    pattern: str = ""


class Bundle(Stored):
    file: str
    selectors: list[dict[str, Any]]


class Anchor(Stored):
    doc: Bundle
    code: list[Bundle] = []


class Verifier(Stored):
    kind: str
    ref: str


class Scope(Stored):
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    depth: Literal[0, 1, 2] = 1


class Assertion(Stored, kw_only=True):
    id: Annotated[str, msgspec.Meta(pattern=r"^asrt_[0-9a-f]{16,32}\Z")]
    proposition_id: Annotated[str, msgspec.Meta(pattern=r"^prop_[0-9a-f]{16,32}\Z")]
    document_id: Annotated[str, msgspec.Meta(pattern=r"^doc_[0-9a-f]{16,32}\Z")]
    anchor: Anchor
    owner: str = ""
    ref: str = ""
    enforcement: Literal["suggested", "enforced", "retired"] = "suggested"
    verified: bool = False  # version 3 has this in place of the proposition's trust
    behavioral: bool | None = None
    verifiers: list[Verifier] = []
    behavior_scope: Scope | None = None
    ttl: str | None = None


class Proposition(Stored):
    id: str
    authored_trust: Trust = "inferred"


class Edge(Stored):
    type: str
    source: str = ""


class Document(Stored):
    id: Annotated[str, msgspec.Meta(pattern=r"^doc_[0-9a-f]{16,32}\Z")]
    path: str
    lifecycle: Lifecycle = "active"
    edges: list[Edge] = []
    pristine: bool = False


class OriginalStore(NamedTuple):
    version: str
    assertions: list[Assertion]
    trust: dict[str, Trust]  # by proposition
    documents: dict[str, Document]


def read_store(folder: Path) -> OriginalStore:
    if not (folder / "claims").is_dir():
        raise HibiError(
            f"{folder} is not a claims store", "Name the folder that holds claims/ and documents/."
        )
    version = _read(folder / "config.json", Config).version if (folder / "config.json").exists() else "v2"
    if version not in ("v2", "v3"):
        raise HibiError(f"{folder} is a {version} store", "Bring it to v2 or v3 with the hibi that wrote it.")
    return OriginalStore(
        version,
        _read_all(folder / "claims", Assertion),
        {one.id: one.authored_trust for one in _read_all(folder / "propositions", Proposition)},
        {one.id: one for one in _read_all(folder / "documents", Document)},
    )


def _read_all(folder: Path, kind: type[T]) -> list[T]:
    if len(files := sorted(folder.glob("*.json"))) > MAX_BATCH_CLAIMS:
        raise HibiError(f"{folder} has more than {MAX_BATCH_CLAIMS:,} files", "Import it in parts.")
    return [_read(file, kind) for file in files]


def _read(path: Path, kind: type[T]) -> T:
    if path.is_symlink() or not path.is_file():
        raise HibiError(f"{path} is not a regular file", "Remove it from the store.")
    with path.open("rb") as file:
        data = ESCAPE.sub(lambda found: b"" if found[1] else found[0], file.read(MAX_BATCH_BYTES + 1))
    record: T = jsonfile.parse(str(path), data, kind, "Restore the file from git, or remove it.")
    return record
