import pytest

from hibi_engine.anchor import find
from hibi_engine.code import anchoring as code
from hibi_engine.code import symbol_of
from hibi_engine.code.normal_form import normalise
from hibi_engine.code.parse import parsed
from hibi_engine.code.symbols import outline
from hibi_engine.errors import HibiError
from hibi_engine.languages.language import source_of
from hibi_engine.model import Target
from hibi_engine.text import Text

CLIENT = Text(
    "client.py",
    """LIMITS = {"read": 5, "write": 9}


class Client:
    def __init__(self, url, timeout=5.0):
        self.url = url

    @retrying
    def send(self, request) -> Reply:
        # Gives up
        # in the end.
        if request.size > 100:
            raise TooLarge(request, limit=100)
        return self.pool.exchange(request)


class Pool:
    def send(self, request):
        pass
""",
)
SIGNATURE = "@retrying\n    def send(self, request) -> Reply:"


@pytest.mark.parametrize(
    "target, pinned, symbol",
    [
        (Target(quote="LIMITS"), 'LIMITS = {"read": 5, "write": 9}', "LIMITS"),
        (Target(quote='"write"'), '"write": 9', ""),
        (Target(quote="timeout"), "timeout=5.0", ""),
        (Target(quote="limit = 100"), "limit=100", ""),
        (Target(quote="> 100"), "if request.size > 100:", ""),
        (Target(quote="exchange"), "return self.pool.exchange(request)", ""),
        (Target(quote="Gives up"), "# Gives up\n        # in the end.", ""),
        (Target(lines=(9, 9)), SIGNATURE, "Client.send#signature"),
        (Target(symbol="Client.send#signature"), SIGNATURE, "Client.send#signature"),
        (Target(symbol="Client.send#exists"), "send", "Client.send#exists"),
        (Target(symbol="Client(timeout)"), "timeout=5.0", "Client.__init__(timeout)"),
        (Target(symbol="Pool::send"), "def send(self, request):\n        pass", "Pool.send"),
    ],
)
def test_a_target_grows_to_what_gives_it_meaning(target, pinned, symbol):
    side = code.pin(CLIENT, target)
    assert (side.quote.exact, symbol_of(side)) == (pinned, symbol)
    assert find(side, CLIENT).state == "unchanged"


@pytest.mark.parametrize(
    "target, said",
    [
        (Target(quote="def send"), "on lines 9, 18"),
        (Target(quote="request.size > 200"), "line 12"),
        (Target(quote=" "), "empty"),
        (Target(lines=(2, 3)), "blank"),
        (Target(lines=(1, 99)), "no line 99"),
        (Target(chars=(5, 9999)), "no such range"),
        (Target(symbol="send"), "Client.send, Pool.send"),
        (Target(symbol="Client.sned"), "Did you mean Client.send"),
        (Target(symbol="Client.send(retries)"), "self, request"),
        (Target(symbol="Client.send#body"), "signature or exists"),
    ],
)
def test_a_bad_target_is_refused_with_the_way_out(target, said):
    with pytest.raises(HibiError) as refusal:
        code.pin(CLIENT, target)
    assert said in f"{refusal.value.message} {refusal.value.hint}"


DEFINITIONS = {
    "a.py": (
        "A = B = 5\nif X:\n    C: int = -1\n"
        "class K:\n    n = 'x'\n    async def f(self, a=1, *b, c):\n        d = 1\n",
        "A=5 B=5 C=-1 K K.n='x' K.f(self,a=1,b,c)",
    ),
    "a.ts": (
        "export const A = 5 as const, f = (a = 1, {b = 2}: O) => 1\nenum E { X = 1, Y }\n"
        "interface I { m(a?: T): void }\n"
        "export default class K { static n = 'x'; #p() {} }\nnamespace N { export type T = 1 }\n"
        "const o = { k: { v: 2 } }",
        "A=5 f(a=1,b=2) E E.X=1 E.Y I I.m(a) K K.n='x' K.#p N N.T=1 o o.k o.k.v=2",
    ),
    "a.tsx": ("export function View({ size = 3 }) { return <a /> }", "View(size=3)"),
    "a.js": (
        "exports.A = 5\nK.prototype.f = function (a) {}\nmodule.exports = { b: 2 }",
        "A=5 K.f(a) module.exports module.exports.b=2",
    ),
    "a.rs": (
        "const A: u8 = 5;\nmod m { pub struct K { n: u8 } impl K { fn f(&self, a: u8) {} } }\n"
        "enum E { X = 1 }\n"
        "trait T { fn g(); }\nimpl T for E { fn g() {} }",
        "A=5 m m.K m.K.n m.K.f(a) E E.X=1 T T.g E.T.g",
    ),
    "a.go": (
        'package a\nconst (\n A = 5\n B, C = 1, "x"\n)\ntype K[T any] struct { N int }\n'
        "func (k *K[T]) F(a, b int) {}\n",
        'A=5 B=1 C="x" K K.N K.F(a,b)',
    ),
    "A.java": (
        "class K { int a = 5, b; K(int c) {} enum E { X; void f(T... d) {} } record R(int e) {} }",
        "K K.a=5 K.b K.K(c) K.E K.E.X K.E.f(d) K.R(e)",
    ),
    "a.c": ("#define A 5\nstruct K { int n; };\nstatic int *f(int a) { return 0; }\n", "A=5 K K.n f(a)"),
    "a.cpp": ("namespace n { class K { int f(int a = 1); }; }", "n n.K n.K.f(a=1)"),
    "a.cs": ("class K { const int A = 5; int F(int a = 1) => a; }", "K K.A=5 K.F(a=1)"),
    "a.rb": ("module M\n  A = 5\n  def self.f(a = 1); end\nend\n", "M M.A=5 M.f(a=1)"),
    "a.php": ("<?php class K { const A = 5; function f($a = 1) {} }", "K K.A=5 K.f(a=1)"),
    "a.kt": ("class K {\n  val a = 5\n  fun f(b: Int = 1) {}\n}\n", "K K.a=5 K.f(b=1)"),
    "a.swift": ("struct K {\n  let a = 5\n  func f(b: Int = 1) {}\n}\n", "K K.a=5 K.f(b=1)"),
    "a.sh": ("A=5\nf() { :; }\n", "A=5 f"),
    "a.json": ('{"a": {"b": 5}, "c": [1, 2]}', "a a.b=5 c"),
    "a.yaml": ("a:\n  b: 5\nc:\n  - d: 1\n", "a a.b=5 c"),
    "a.toml": ('[a.b]\nc = 5\n"d" = { e = 1 }\n', "a.b a.b.c=5 a.b.d a.b.d.e=1"),
}


def parameters_of(source, symbol):
    return {
        source_of(label): default and source_of(default)
        for _, label, default in source.language.parameters(symbol.declared.holder)
    }


def spelt(source, symbol):
    """Its path, its parameters, and its value if that is one literal."""
    written, value = symbol.path, symbol.declared.value
    if parameters := parameters_of(source, symbol).items():
        written += f"({','.join(f'{name}={default}' if default else name for name, default in parameters)})"
    form = value and normalise(source.language, [value], value.end_byte)
    if form and len(form.literals) == sum(map(bool, form.origins)) == 1:
        written += f"={source_of(value).strip()}"
    return written


@pytest.mark.parametrize("path", DEFINITIONS)
def test_every_definition_can_be_pinned_in_every_form(path):
    content, expected = DEFINITIONS[path]
    text, shifted = Text(path, content), Text(path, content + "\n\n")
    source = parsed(text)
    symbols = outline(source, False)
    assert " ".join(spelt(source, symbol) for symbol in symbols) == expected
    for symbol in symbols:
        for form in ("", "#signature", "#exists", *(f"({name})" for name in parameters_of(source, symbol))):
            side = code.pin(text, Target(symbol=symbol.path + form))
            assert symbol_of(side) == symbol.path + form
            assert find(side, shifted).state == "unchanged"


@pytest.mark.parametrize("path", DEFINITIONS)
def test_whatever_is_pointed_at_checks_clean(path):
    text = Text(path, DEFINITIONS[path][0])
    for start in range(len(text.content)):
        for end in (start + 1, start + 9, start + 40):
            if end <= len(text.content) and text.content[start:end].strip():
                assert find(code.pin(text, Target(chars=(start, end))), text).state == "unchanged"


@pytest.mark.parametrize(
    "path, content",
    [
        ("a.py", "X = " + "f(" * 2000 + "5" + ")" * 2000),
        ("a.ts", "const X = a" + ".b()" * 2000 + " + 5"),
        ("a.rs", "fn X() {" + "m!(" * 2000 + "5" + ")" * 2000 + "}"),
        ("a.json", '{"X":' * 2000 + "5" + "}" * 2000),
    ],
    ids=lambda value: value[:6],
)
def test_deep_nesting(path, content):
    side, after = code.pin(Text(path, content), Target(symbol="X")), Text(path, content.replace("5", "7"))
    assert [(change.old, change.new) for change in code.changes(side, after, find(side, after))] == [
        ("5", "7")
    ]


def test_one_statement_among_very_many():
    content = "".join(f'register("name{number}", {number})\n' for number in range(400))
    side = code.pin(Text("a.py", content), Target(lines=(201, 201)))
    assert find(side, Text("a.py", "import os\n" + content.replace('"', "'"))).line == 202
    edited = find(side, Text("a.py", content.replace('register("name200", 200)', "forget(everything)")))
    assert (edited.state, edited.line) == ("changed", 201)
