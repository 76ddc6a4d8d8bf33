import pytest

from hibi_engine.index import Kind, Passing, Reason

from .asking import answers, ask, index_of, only, told, written

PROJECT = {
    "pyproject.toml": '[project]\nname = "net"\n',
    "src/net/__init__.py": """
        from . import _built, limits
        from ._client import *
        from .send import send
        from json import loads
        for flavour in ("a", "b"):
            pass
        __locals = locals()
        for name in ["Client"]:
            setattr(__locals[name], "__module__", "net")
    """,
    "src/net/send.py": "def send(url): ...\n",
    "src/net/_fast.pyx": "",
    "src/net/limits.py": "BASE = 5\nRETRIES = BASE\nCODES = [RETRIES, 404]\n",
    "src/net/_client.py": '''
        import enum, threading
        from . import limits

        __all__ = ["Client", "Pool", "Mode", "Failed"]

        class Base:
            __slots__ = ("slot",)
            def close(self): ...

        class Client(Base):
            """Sends."""
            def __init__(self, retries=limits.RETRIES):
                self.first, self.second = 1, 2
                self.timeout = 5.0
            def fork(self) -> "Client | None": ...
            @property
            def base(self) -> Base: ...

        class Pool(threading.Thread): ...
        class Failed(ValueError): ...
        class Mode(enum.Enum):
            FAST = 1
    ''',
    "src/net/patch.py": "def mark(client):\n    client.marked = True\n",
    "tests/helpers/__init__.py": "",
}
CLIENT = "src/net/_client.py::"


def test_names_are_found_absent_or_unknown():
    expected = {
        "net Client": f"{CLIENT}Client",
        "net Client.close": f"{CLIENT}Base.close",
        "net Client.slot": f"{CLIENT}Base.slot",
        "net Client.second": f"{CLIENT}Client.second",
        "net Client.base.close": f"{CLIENT}Base.close",
        "net.send send": "src/net/send.py::send",
        "net flavour": "src/net/__init__.py::flavour",
        "net Mounts": "absent",
        "net Base": "absent",
        "net.gone": "absent",
        "net Client.open": "absent",
        "net Mode.SLOW": "absent",
        "net Failed.code": "absent",
        "net Failed.args": "FOREIGN_BASE",
        "net Client.__doc__": "FOREIGN_BASE",
        "net Pool.anything": "FOREIGN_BASE",
        "net Client.marked": "RUN_TIME",
        "net Client.timeout.real": "UNTYPED",
        "net loads": "FOREIGN",
        "net._fast": "GENERATED",
        "net._built": "UNRESOLVED_IMPORT",
        "json loads": "FOREIGN",
        "helpers": "FOREIGN",
    }
    assert answers(index_of(PROJECT), "python", expected) == expected


@pytest.mark.parametrize(
    ("source", "question", "reason"),
    [
        ("def __getattr__(name): ...", "x", "DYNAMIC"),
        ("from os import *", "x", "FOREIGN_WILDCARD"),
        ("globals()[key] = 1", "x", "RUN_TIME"),
        ("names = globals()\nnames.update(more)", "x", "RUN_TIME"),
        ("install(globals())", "x", "RUN_TIME"),
        ("import sys\nsetattr(sys.modules[__name__], key, 1)", "x", "RUN_TIME"),
        ("import sys\nsys.modules[__name__] = Lazy()", "x", "RUN_TIME"),
        ("add_aliases({'x': 'other.x'})", "x", "RUN_TIME"),
        ("exec(code)", "x", "RUN_TIME"),
        ("def f(:\nx ) = 1", "x", "SYNTAX_ERROR"),
        ("class A:\n def __getattr__(self, n): ...\nclass B(A): ...", "B.x", "DYNAMIC"),
        ("class A:\n def f(self, k): setattr(self, k, 1)", "A.x", "RUN_TIME"),
        ("class A:\n def f(self, **k): self.__dict__.update(k)", "A.x", "RUN_TIME"),
        ("class A:\n def f(self, k): object.__setattr__(self, k, 1)", "A.x", "RUN_TIME"),
        ("class A: ...\nfor k in names: setattr(A, k, 1)", "A.x", "RUN_TIME"),
        ("class A:\n locals().update(more)", "A.x", "RUN_TIME"),
        ("class A:\n from b import x", "A.x", "RUN_TIME"),
        ("class A: ...\ndefine(A, 'x')", "A.x", "RUN_TIME"),
        ("from __future__ import annotations", "annotations", "FOREIGN"),
        ("class D:\n def __get__(self, one, cls): cls.x = 1\nclass A: ...", "A.x", "RUN_TIME"),
        ("class A(metaclass=M): ...", "A.x", "DECORATED"),
        ("@plugin\nclass A: ...", "A.x", "DECORATED"),
        ("class A(make()): ...", "A.x", "FOREIGN_BASE"),
        ("B = make()\nclass A(B): ...", "A.x", "FOREIGN_BASE"),
    ],
)
def test_what_leaves_an_owner_open(source, question, reason):
    assert told(ask(index_of({"m/__init__.py": source}), "python", f"m {question}")) == reason


def test_circles_end():
    index = index_of(
        {
            "m/__init__.py": "from .a import *\nclass A(B): ...\nclass B(A): ...\nx = y\ny = x",
            "m/a.py": "from . import *",
        }
    )
    expected = {"m nothing": "absent", "m A.nothing": "absent", "m x.z": "UNTYPED"}
    assert answers(index, "python", expected) == expected


def test_only_the_files_on_the_way_are_read():
    index = index_of(PROJECT)
    ask(index, "python", "net.limits RETRIES")
    assert index.files.trail == {"src/net/limits.py"}


def test_constants_are_followed():
    index = index_of(PROJECT)
    (overload,) = index.signatures(only(ask(index, "python", "net Client"))).overloads
    path, value = index.value_of(overload.entity, overload.parameters[0].default)
    assert (path, value.text, value.line) == ("src/net/limits.py", "5", 1)
    _, codes = index.value_of(only(ask(index, "python", "net limits.CODES")))
    assert [item.text for item in codes.items] == ["5", "404"]
    assert only(ask(index, "python", "net Client.timeout")).definition.value.text == "5.0"


def test_types_docs_and_members():
    index = index_of(PROJECT)
    client = only(ask(index, "python", "net Client"))
    assert only(index.type_of(only(index.member(client, "fork")))) == client
    assert index.files.text(client.path).slice(client.definition.doc) == '"""Sends."""'
    assert {"fork", "close", "timeout"} <= set(index.members(client).names)
    assert index.members(client).open is None
    assert index.members(only(ask(index, "python", "net Pool"))).open == Reason.FOREIGN_BASE
    assert only(ask(index, "python", "net Mode.FAST")).kind == Kind.ENUM_MEMBER
    assert {"Client", "limits", "send"} <= set(index.members(only(ask(index, "python", "net"))).names)
    assert index.named("close") == [only(index.member(client, "close"))]
    assert told(index.lookup(client.path, ("limits", "GONE"))) == "absent"
    assert told(index.lookup(client.path, ("print",))) == "UNBOUND"
    assert set(index.top_names("python")) == {"net"}


CALLS = """
    from dataclasses import dataclass, field
    from typing import ClassVar, overload
    import other

    def every(a, /, b: int = 1, *rest, c, **more): ...
    def keeps(**options): return options.pop("depth", 3), options["name"]
    def passes(**options): return every(**options)
    @other.command()
    def wrapped(a): ...
    @overload
    def twice(a): ...
    @overload
    def twice(a, b): ...

    @dataclass
    class Point:
        x: int
        shared: ClassVar[int] = 0
    @dataclass
    class Spot(Point):
        y: int = field(default=2)

    class Root:
        def __init__(self, root): ...
    class Left(Root): ...
    class Right(Root):
        def __init__(self, right): ...
    class Both(Left, Right): ...
    class Mixed(other.Base, Root): ...
"""


@pytest.mark.parametrize(
    ("name", "overloads", "open"),
    [
        ("every", ["a, b=1, *rest, c, **more"], None),
        ("wrapped", ["a"], Reason.DECORATED),
        ("twice", ["a", "a, b"], None),
        ("Spot", ["x?, y=2"], None),
        ("Left", ["root"], None),
        ("Both", ["right"], None),
        ("Mixed", [], Reason.FOREIGN_BASE),
    ],
)
def test_signatures(name, overloads, open):
    index = index_of({"m/__init__.py": CALLS})
    signatures = index.signatures(ask(index, "python", f"m {name}").entities[0])
    assert (written(signatures), signatures.open) == (overloads, open)


def test_how_parameters_are_passed():
    index = index_of({"m/__init__.py": CALLS})
    every, keeps, passes = (
        index.named(name)[0].definition.parameters for name in ("every", "keeps", "passes")
    )
    assert [one.passing for one in every[:2] + every[3:4]] == [
        Passing.POSITION,
        Passing.EITHER,
        Passing.KEYWORD,
    ]
    assert [(key.name, key.default and key.default.text) for key in keeps[0].keys] == [
        ("depth", "3"),
        ("name", None),
    ]
    assert (keeps[0].is_passed_on, passes[0].is_passed_on) == (False, True)


def test_a_module_is_not_the_library_that_it_is_named_after():
    paths = ("m/plain/yaml.py", "scripts/yaml.py")
    index = index_of({"m/__init__.py": "", **dict.fromkeys(paths, "import yaml")})
    assert [told(index.lookup(path, ("yaml", "load"))) for path in paths] == ["FOREIGN", "FOREIGN"]


def test_a_later_wildcard_may_rebind_a_name():
    index = index_of(
        {
            "m/__init__.py": "from .a import *\nfrom .b import *\nkept = 1",
            "m/tree.py": "",
            "m/a/__init__.py": "kept = 2",
            "m/a/tree.py": "",
            "m/b/__init__.py": "",
            "m/b/tree.py": "def walk(): ...",
        }
    )
    expected = {"m tree.walk": "m/b/tree.py::walk", "m tree.run": "absent", "m kept": "m/__init__.py::kept"}
    assert answers(index, "python", expected) == expected


def test_behind_many_wildcards_only_the_modules_with_the_word_are_parsed_for_a_name_that_exists():
    files = {f"m/part{number}.py": f"name{number} = 1" for number in range(9)}
    files["m/__init__.py"] = "".join(f"from .part{number} import *\n" for number in range(9))
    files |= {"m/part0.py": "from .deep import *", "m/deep.py": "far = 1"}
    index = index_of(files)
    assert told(ask(index, "python", "m name7")) == "m/part7.py::name7"
    assert index.files.trail == {"m/__init__.py", "m/part7.py"}
    expected = {"m far": "m/deep.py::far", "m name9": "absent"}
    assert answers(index, "python", expected) == expected
    assert (
        told(ask(index_of(files | {"m/part1.py": "from os import *"}), "python", "m x")) == "FOREIGN_WILDCARD"
    )
