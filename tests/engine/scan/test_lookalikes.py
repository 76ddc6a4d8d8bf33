"""Names that look stale only if they are taken for something else that the code had."""

import pytest

from tests.engine.scan.code import stale


def after(doc, before, changes):
    page = {"docs/a.rst": doc}
    return stale("docs/a.rst", before | page, before | changes | page)


@pytest.mark.parametrize("package", ["", "from .lazy import *", "from . import result"])
def test_a_module_is_not_a_class_that_has_its_name(package):
    before = {"acme/__init__.py": package, "acme/result.py": "class Reply: ..."}
    command = {"acme/bin/acme.py": "class result: ..."}
    assert after(":class:`acme.result.Reply`", before, command) == []
    assert after(":class:`acme.result.Reply`", before, command | {"acme/result.py": ""}) == ["Reply"]


def test_a_package_may_export_another_module_by_the_same_name():
    before = {"acme/__init__.py": "", "acme/signals.py": "ready = 1"}
    moved = {"acme/signals.py": "", "acme/plugins/signals.py": "ready = 1"}
    exported = {"acme/__init__.py": "from acme.plugins import signals"}
    assert after("``acme.signals.ready``", before, moved) == ["ready"]
    assert after("``acme.signals.ready``", before, moved | exported) == []


def test_a_variable_is_not_the_module_that_has_its_name():
    before = {"acme/request.py": "from .url import *", "acme/url.py": "def route_url(): ..."}
    assert after("Call ``request.route_url()``.", before, {"acme/request.py": ""}) == []


def test_a_variable_is_not_the_class_that_has_its_name():
    before = {"acme/control.py": "def ping(): ..."}
    assert after("Call ``control.ping()``.", before, {"acme/bin.py": "class control: ..."}) == []


def test_a_setting_may_be_a_key_in_a_section():
    before = {"a.py": "BEAT_SCHEDULER = 1"}
    assert after("Set ``BEAT_SCHEDULER``.", before, {"a.py": "ALL = {'BEAT': {'SCHEDULER': 1}}"}) == []
    assert after("Set ``BEAT_SCHEDULER``.", before, {"a.py": "ALL = {'BEAT': {}}"}) == ["BEAT_SCHEDULER"]


@pytest.mark.parametrize(
    ("code", "meant"),
    [
        ("def dial(): ...\ndef other(max_size): ...", ["dial(max_size)"]),
        (
            "class Dial:\n  def __init__(self, max_size): ...\ndial = Dial\nclass B:\n  def dial(self): ...",
            [],
        ),
        ("class B:\n  @cached_property\n  def dial(self): ...\ndef other(max_size): ...", []),
        ("def dial(**options): ...", []),
    ],
)
def test_what_a_call_goes_to(code, meant):
    assert (
        after(".. function:: dial(max_size=1)", {"a.py": "def dial(max_size): ..."}, {"a.py": code}) == meant
    )


@pytest.mark.parametrize(
    ("path", "meant"),
    [
        ("acme/a.py", ["use_template"]),
        ("funtests/a.py", []),
        ("t/a.py", []),
        ("acme/migrations/0001_start.py", []),
        ("setup.py", []),
    ],
)
def test_tests_and_build_scripts_are_not_the_product(path, meant):
    assert after("Call ``use_template``.", {path: "def use_template(): ..."}, {path: ""}) == meant


def test_a_module_role_names_no_variable():
    assert after("See :mod:`ConfigParser`.", {"a.py": "ConfigParser = 1"}, {"a.py": ""}) == []


def test_a_doc_comment_in_a_namespace_documents_its_own_definition():
    types = "declare namespace n {\nclass A {\n/** @param opts - how */\nrun(opts: O): void;\n}\n}"
    before = {"a.d.ts": types, "a.js": "class A { run(opts) {} }"}
    assert stale("a.d.ts", before, before | {"a.js": "class A { run() {} }"}) == []
    assert stale("a.d.ts", before, before | {"a.d.ts": types.replace("opts: O", "")}) == ["n.A.run(opts)"]


def test_a_name_for_any_subclass():
    base, query = "class BaseQuery: ...\n", "class Query: ...\n"
    assert after("A ``Query`` runs.", {"a.py": base + query}, {"a.py": base}) == []
    assert after("A ``Query`` runs.", {"a.py": query}, {"a.py": base}) == ["Query"]


def test_a_parameter_that_its_function_still_has():
    before = {"a.py": "class Op:\n  def insert(self, in_bulk): ..."}
    assert after("Call ``op.insert(in_bulk=1)``.", before, {"acme/op.py": "def insert(): ..."}) == []


def test_a_flag_that_is_named_after_its_plugin():
    doc, before = "Pass ``--mail-password``.", {"cli.py": 'add_argument("--mail-password")'}
    assert after(doc, before, {"cli.py": "", "plugins/mail.py": 'Argument("password")'}) == []
    assert after(doc, before, {"cli.py": "", "plugins/mail.py": 'Argument("user")'}) == ["--mail-password"]


def test_a_key_that_became_the_end_of_a_handlers_name():
    doc, before = "It converts a ``JsonProperty``.", {"a.py": "CONVERTERS = {'JsonProperty': 1}"}
    assert after(doc, before, {"a.py": "def convert_JsonProperty(): ..."}) == []
    assert after(doc, before, {"a.py": "def convert(): ..."}) == ["JsonProperty"]


def test_a_name_for_what_a_script_exports():
    doc, before = "A ``Context`` is made.", {"lib/context.js": "function Context() {}", "lib/a.js": ""}
    assert after(doc, before, {"lib/context.js": "module.exports = {}"}) == []
    assert after(doc, {"lib/a.js": "function Context() {}"}, {"lib/a.js": ""}) == ["Context"]


def test_a_doc_comment_that_was_copied_from_a_function_that_keeps_the_parameter():
    code = 'def send({}):\n    """:param peers: who gets it"""\n'
    before = {"old.py": code.format("peers")}
    assert stale("new.py", before, before | {"new.py": code.format("targets")}) == ["send(peers)"]
