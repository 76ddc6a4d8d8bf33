"""The reader of samples, and a small library in each language for the tests of the kinds."""

import pytest

from hibi_engine.facts.samples.reading import Use, Word, read_sample
from hibi_engine.languages.samples import family_of_tag, sample_syntax

_SCRIPT = {
    "package.json": '{"name": "tides", "main": "src/index.ts"}',
    "src/index.ts": """
        export interface Options { unit?: string; days?: number }
        export class Table {
          constructor(unit: string, options?: Options) {}
          height(hour: number): number { return 0 }
        }
        export function openTable(unit: string): Table { return new Table(unit) }
    """,
}
LIBRARIES = {
    "python": {
        "pyproject.toml": '[project]\nname = "tides"\n',
        "tides/__init__.py": "from .table import Table, open_table\n",
        "tides/table.py": """\
            MAX_DAYS = 30


            class Table:
                def __init__(self, unit, *, days=MAX_DAYS, strict=False, zone="UTC", port=None):
                    self.unit = unit

                def height(self, hour): ...


            def open_table(unit) -> Table: ...
        """,
    },
    "ts": _SCRIPT,
    "js": _SCRIPT,
    "go": {
        "go.mod": "module example.com/tides\n",
        "tides.go": """
            package tides

            type Table struct{ Unit string }

            func OpenTable(unit string) (*Table, error) { return nil, nil }
            func (t *Table) Height(hour int) int { return 0 }
        """,
    },
    "rust": {
        "Cargo.toml": '[package]\nname = "tides"\n',
        "src/lib.rs": """
            mod port;
            pub struct Table { pub unit: String }
            impl Table {
                pub fn new(unit: &str) -> Self { todo!() }
                pub fn height(&self, hour: u8) -> u8 { 0 }
            }
        """,
    },
    "java": {
        "src/main/java/org/sea/tides/Table.java": """
            package org.sea.tides;
            public class Table {
                public Table(String unit) {}
                public int height(int hour) { return 0; }
            }
        """,
    },
    "csharp": {
        "src/Tides.csproj": '<Project Sdk="Microsoft.NET.Sdk"></Project>',
        "src/Table.cs": """
            namespace Sea.Tides;
            public class Table {
                public Table(string unit) {}
                public int Height(int hour) => 0;
            }
        """,
    },
}


def fenced(language: str, code: str, lead: str = "") -> dict[str, str]:
    return {"README.md": f"{lead}\n\n```{language}\n{code}\n```\n"}


def calls(language: str, code: str):
    sample = read_sample(code, sample_syntax(family_of_tag(language)))
    uses = (event for event in sample.events if isinstance(event, Use))
    return [link for use in uses for link in use.chain if not isinstance(link, Word)]


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "f(1, ...)"),
        ("python", "f(a=1, …)"),
        ("python", "f(*rest)"),
        ("python", "f(\n    1,\n    ...\n)"),
        ("js", "f(/* options */)"),
        ("js", "f(...rest)"),
        ("go", "f(g())"),
        ("java", "f(1, ...);"),
    ],
)
def test_a_call_may_leave_arguments_out(language, code):
    assert calls(language, code)[0].is_partial


def test_offsets_count_characters_whatever_the_script():
    code = ">>> f('潮汐 🌊', größe=1)"
    (call,) = calls("python", code)
    assert (call.positional, call.keywords) == (1, (Word("größe", code.index("größe")),))
