"""The code index: what a snapshot's source files declare, and what a name stands for among them.

    text -> reading -> Outline (one a file, cached by blob) -> resolver -> Answer: found, absent or unknown

`CodeIndex` is the way in. A file is parsed only when a question needs it. An answer is `absent` only when
the index knows every member of the owner; otherwise it is `unknown`, with a `Reason`.

No module here knows a language. `languages/<family>/` may hold three modules, which are found by name:
`index.py` (a `Reader`), `modules.py` (a `Modules`) and `manifests.py`. A language with none of them still
has its definitions and their values read from its row.
"""

from .answers import Answer, Entity, Members, Signature, Signatures, State
from .code_index import CodeIndex
from .files import SourceFiles
from .outline import Chain, Definition, Import, Kind, Outline, Parameter, Passing, Reason, Shape, Value
from .packages import Package, Stated

__all__ = [
    "Answer",
    "Chain",
    "CodeIndex",
    "Definition",
    "Entity",
    "Import",
    "Kind",
    "Members",
    "Outline",
    "Package",
    "Parameter",
    "Passing",
    "Reason",
    "Shape",
    "Signature",
    "Signatures",
    "SourceFiles",
    "State",
    "Stated",
    "Value",
]
