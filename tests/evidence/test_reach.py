"""Which definitions a function's evidence holds, language by language. In process, for speed."""

import pytest

from hibi_engine.evidence import reading
from hibi_engine.evidence.reach import Reach
from hibi_engine.index import CodeIndex


def evidence(files, anchor, depth=1):
    """Hashes by `path::symbol`. Imports from outside the repository are marked with a `!`."""
    index, (path, _, symbol) = CodeIndex.of(files), anchor.partition("::")

    def body(path, symbol):
        text = index.files.text(path)
        return reading.symbol_body(text, symbol) if symbol else reading.file_body(text)

    reach = Reach(index, body)
    root = reading.symbol_body(index.files.text(path), symbol, in_full=True)
    assert root.hash
    found = reach.of([(path, root)], depth, lambda _: True)
    return {f"{one.path}::{'!' * bool(one.foreign)}{one.symbol}": reach.hash(one) for one in found}


PY_HELP = "def wait(n):\n    return n\n\ndef other():\n    pass\n"
TS_HELP = "export function wait(n) { return n }\nexport function other() {}\n"
RS_HELP = "pub fn wait(n: u8) -> u8 { n }\npub fn other() {}\n"
GO_HELP = "package pause\nfunc Wait(n int) int { return n }\nfunc Other() {}\n"
JAVA_HELP = "package a.b;\nclass Pause { static int wait(int n) { return n; } static void other() {} }"


def py(imports, call):
    return (
        {
            "src/pkg/__init__.py": "from .pause import wait as rest\nfrom .pause import *\n",
            "src/pkg/pause.py": PY_HELP,
            "src/pkg/sub/main.py": f"{imports}\ndef run():\n    return {call}(1)\n",
            "src/pkg/sub/__init__.py": "",
        },
        "src/pkg/sub/main.py::run",
        "src/pkg/pause.py::wait",
    )


def ts(imports, call, helper=TS_HELP, name="src/lib/pause.ts"):
    return (
        {
            "tsconfig.json": '{ // with a comment\n"compilerOptions": {"baseUrl": ".", "paths":'
            ' {"#l/*": ["src/lib/*"]}}}',
            "package.json": '{"name": "@me/app"}',
            "src/lib/index.ts": "export * from './pause'; export {wait as rest} from './pause'; "
            "export * as p from './pause'",
            name: helper,
            "src/main.ts": f"{imports}\nexport const run = () => {call}(1)\n",
        },
        "src/main.ts::run",
        f"{name}::wait",
    )


def rs(imports, call, main="core/src/net/client.rs"):
    return (
        {
            "core/Cargo.toml": '[package]\nname = "my-core"\n',
            "core/src/lib.rs": "mod net;\npub mod pause;\npub use pause::wait as rest;\n",
            "core/src/net/mod.rs": "mod client;\npub use crate::pause::*;\n",
            "core/src/pause.rs": RS_HELP,
            main: f"{imports}\nfn run() {{ {call}; }}\n",
        },
        f"{main}::run",
        "core/src/pause.rs::wait",
    )


def go(imports, call, main="cmd/main.go"):
    return (
        {
            "go.mod": "module example.com/app/v2\n",
            "pause/pause.go": GO_HELP,
            "pause/pause_test.go": "package pause_test\nfunc Wait() {}\n",
            main: f"package main\n{imports}\nfunc run() {{ {call}(1) }}\n",
        },
        f"{main}::run",
        "pause/pause.go::Wait",
    )


def java(head, call, main="src/main/java/c/Main.java"):
    return (
        {
            "src/main/java/a/b/Pause.java": JAVA_HELP,
            main: f"{head}\nclass Main {{ int run() {{ return {call}(1); }} }}",
        },
        f"{main}::Main.run",
        "src/main/java/a/b/Pause.java::Pause.wait",
    )


@pytest.mark.parametrize(
    ("files", "anchor", "wanted"),
    [
        py("from pkg.pause import wait", "wait"),
        py("from ..pause import (other, wait as w)", "w"),
        py("from .. import pause", "pause.wait"),
        py("import pkg.pause", "pkg.pause.wait"),
        py("import pkg.pause as p", "p.wait"),
        py("from pkg import rest", "rest"),
        py("import pkg", "pkg.wait"),
        py("from pkg.pause import *", "wait"),
        py("try:\n    from ..pause import wait\nexcept ImportError:\n    pass", "wait"),
        ts("import {wait} from './lib/pause'", "wait"),
        ts("import {other, wait as w} from './lib/pause.js'", "w"),
        ts("import * as p from './lib/pause'", "p?.wait"),
        ts("import {wait} from './lib'", "wait"),
        ts("import {rest} from './lib/'", "rest"),
        ts("import {p} from './lib/index'", "p.wait"),
        ts("import {wait} from '#l/pause'", "wait"),
        ts("import {wait} from 'src/lib/pause'", "wait"),
        ts("import {wait} from '@/lib/pause'", "wait"),
        ts("import {wait} from '@me/app/lib'", "wait"),
        ts("import w from './lib/pause'", "w", "export default function wait(n) { return n }"),
        ts("import w from './lib/pause'", "w", "const wait = n => n\nexport default wait"),
        ts("import {w} from './lib/pause'", "w", "const wait = n => n\nexport {wait as w}"),
        ts(
            "const {wait: w, other} = require('./lib/pause')",
            "w",
            "exports.wait = n => n",
            "src/lib/pause.js",
        ),
        ts("const p = require('./lib/pause')", "p.w", "function wait() {}\nmodule.exports = {w: wait}"),
        ts("const w = require('./lib/pause')", "w", "function wait() {}\nmodule.exports = wait"),
        rs("use crate::pause::wait;", "wait(1)"),
        rs("use crate::{pause::{self, other}};", "pause::wait(1)"),
        rs("use crate::pause::wait as w;", "w(1)"),
        rs("use super::*;", "wait(1)"),
        rs("use super::super::rest;", "rest(1)"),
        rs("", "crate::pause::wait(1)"),
        rs("", 'println!("{}", super::wait(1))'),
        rs("use my_core::pause;", "pause::wait(1)", "cli/src/main.rs"),
        rs("mod pause;", "self::pause::wait(1)", "core/src/main.rs"),
        go('import "example.com/app/v2/pause"', "pause.Wait"),
        go('import (\n"fmt"\np "example.com/app/v2/pause"\n)', "p.Wait"),
        go('import . "example.com/app/v2/pause"', "Wait"),
        go("", "Wait", "pause/main.go"),
        java("package c; import a.b.Pause;", "Pause.wait"),
        java("package c; import a.b.*;", "Pause.wait"),
        java("package c; import static a.b.Pause.wait;", "wait"),
        java("package c; import static a.b.Pause.*;", "wait"),
        java("package c;", "a.b.Pause.wait"),
        java("package a.b;", "Pause.wait", "src/test/java/a/b/Main.java"),
    ],
)
def test_every_way_to_import_leads_to_the_one_definition(files, anchor, wanted):
    assert list(evidence(files, anchor)) == [wanted]


METHODS = {
    "python": {
        "base.py": "class Base:\n    def inherited(self): pass\n    def other(self): pass\n",
        "policy.py": "class Policy:\n    def delay(self): pass\n    def other(self): pass\n",
        "client.py": "from base import Base\nfrom policy import Policy\nclass Client(Base):\n"
        "    def run(self, policy: Policy):\n        self.own(self.inherited(), policy.delay())\n"
        "    def own(self): pass\n    def other(self): pass\n",
    },
    "typescript": {
        "base.ts": "export class Base { inherited() {} other() {} }",
        "policy.ts": "export class Policy { delay() {} other() {} }",
        "client.ts": "import {Base} from './base'; import type {Policy} from './policy'\n"
        "class Client extends Base { run(p: Policy) {"
        " this.own(this.inherited(), p.delay()) } own() {} other() {} }",
    },
    "java": {
        "Base.java": "class Base { void inherited() {} void other() {} }",
        "Policy.java": "class Policy { void delay() {} void other() {} }",
        "Client.java": "class Client extends Base { Policy p; void run() { own(inherited(), p.delay()); }"
        " void own() {} void other() {} }",
    },
    "go": {
        "base.go": "package a\ntype Base struct{}\nfunc (b Base) inherited() {}\nfunc (b Base) other() {}\n",
        "policy.go": "package a\ntype Policy struct{}\nfunc (p *Policy) delay() {}\n"
        "func (p Policy) other() {}\n"
        "func newPolicy() *Policy { return nil }\nfunc (c *Client) own() {}\n",
        "client.go": "package a\ntype Client struct{ Base }\n"
        "func (c *Client) run() { p := newPolicy(); c.own(c.inherited(), p.delay()) }\n",
    },
    "rust": {
        "lib.rs": "mod client; mod policy; pub struct Client;\n"
        "impl Base for Client { fn inherited(&self) {} }",
        "policy.rs": "pub struct Policy;\nimpl Policy { fn new() -> Self { Self } fn"
        " delay(&self) {} fn other(&self) {} }",
        "client.rs": "use crate::{Client, policy::Policy};\n"
        "impl Client { fn own(&self) {} fn other(&self) {}\n"
        "fn run(&self) { self.own(self.inherited(), Policy::new().delay()) } }",
    },
}


@pytest.mark.parametrize("files", METHODS.values(), ids=METHODS)
def test_methods_are_found_on_self_on_bases_and_on_named_types(files):
    found = {name.rpartition(".")[2] for name in evidence(files, f"{[*files][-1]}::Client.run")}
    assert found >= {"own", "inherited", "delay"} and "other" not in found


def test_depth_counts_steps():
    files = {"a.py": "def a(): return b()\ndef b(): return c()\ndef c(): return d(a())\ndef d(): pass\n"}
    assert [len(evidence(files, "a.py::a", depth)) for depth in (0, 1, 2)] == [0, 1, 2]


def test_locals_parameters_and_keywords_are_no_uses():
    files = {
        "a.py": "x = y = z = limit = 1\ndef run(x, limit=limit):\n    y = f(z=x)\n    return y + limit\n"
    }
    assert list(evidence(files, "a.py::run")) == ["a.py::limit"]


def test_an_attribute_leads_to_the_constructor_that_sets_it():
    source = (
        "class A:\n  def __init__(self):\n    self.n = 5\n  def run(self):\n"
        "    return self.n\n  def idle(self):\n    pass\n"
    )
    assert list(evidence({"a.py": source}, "a.py::A.run")) == ["a.py::A.__init__"]
    assert not evidence({"a.py": source}, "a.py::A.idle")


def test_a_class_stands_for_its_defaults_and_constructor_but_not_its_other_methods():
    source = (
        "class A:\n  n = 1\n  def __init__(self): self.m = 2\n"
        "  def other(self): return 3\ndef run(): return A()\n"
    )
    hashes = [evidence({"a.py": source.replace(digit, "9")}, "a.py::run") for digit in "0123"]
    assert [one == hashes[0] for one in hashes[1:]] == [False, False, True]


def test_a_chained_assignment_in_a_class_may_be_wrapped():
    source = "class A:\n  a = b = c = 1\ndef run(): return A()\n"
    before, after = (
        evidence({"a.py": text}, "a.py::run") for text in (source, source.replace("b =", "(b) ="))
    )
    assert before == after


def test_a_name_that_cannot_be_found_in_its_module_falls_back_to_the_file():
    files = {"a.py": "from b import made\ndef run(): made()\n", "b.py": "globals()['made'] = print\n"}
    assert list(evidence(files, "a.py::run")) == ["b.py::"]


def test_a_namesake_of_a_standard_module_inside_a_package_is_not_that_module():
    files = {
        "p/__init__.py": "",
        "p/json.py": "def loads(): pass\n",
        "p/a.py": "import json\ndef run(): json.loads()\n",
    }
    before = evidence(files, "p/a.py::run")
    files["p/a.py"] = files["p/a.py"].replace("import json", "import ujson as json")
    after = evidence(files, "p/a.py::run")
    assert list(before) == list(after) == ["p/a.py::!json"] and before != after


def test_imports_and_bases_that_go_in_circles_end():
    files = {f"m{n}.py": "".join(f"from m{k} import *\n" for k in range(30)) for n in range(30)}
    files["m0.py"] += "class A(B): pass\nclass B(A):\n    def run(self): self.gone(absent)\n"
    assert evidence(files, "m0.py::B.run") == {}


def test_a_function_that_shares_its_modules_name_is_found_alone():
    files = {
        "lib.rs": "mod parse; mod a; pub use parse::parse;",
        "parse.rs": "pub fn parse() {} pub const other: F = f; mod tests { use super::other; }",
        "a.rs": "use crate::parse::other; fn run() { other(); crate::parse() }",
    }
    assert set(evidence(files, "a.rs::run")) == {"parse.rs::other", "parse.rs::parse"}


def test_other_grammars_follow_names_within_the_file():
    files = {
        "a.c": "int wait(void) { return 1; }\nint other(void) { return 2; }\n"
        "int run(void) { return wait(); }\n"
    }
    assert list(evidence(files, "a.c::run")) == ["a.c::wait"]
