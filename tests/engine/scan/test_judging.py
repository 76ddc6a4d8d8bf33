"""One edit to the code, and what it does to each way of writing about it."""

import pytest

from tests.engine.scan.code import anchors, stale

CODE = {
    "acme/__init__.py": "from .client import Client, connect, open_socket\n",
    "acme/client.py": """import os
from werkzeug import Base

MAX_RETRIES = 5
DEFAULT_PORT = 8080
MODE = "fast"
SETTINGS = {"CACHE_SIZE": 64}


class Client:
    def __init__(self, timeout=30, app=None, verify=True, port=DEFAULT_PORT):
        self.base_url = os.environ.get("ACME_URL", "localhost")

    def send(self, request):
        pass

    def send_all(self):
        pass


class Pool(Client):
    def drain(self):
        pass


class Request(Base):
    def get_json(self):
        pass


class Server:
    def send(self, app):
        pass


def connect(host, retries=3):
    pass


def open_socket(**options):
    return options.get("keep_alive")
""",
    "acme/cli.py": 'parser.add_argument("--dry-run")\nparser.add_argument("--workers", default=4)\n',
    "config.yaml": "upload:\n  chunk_bytes: 10\n",
    "scripts/release.sh": "echo\n",
    "web/queue.ts": """export interface Options { maxSize?: number; onDrop?: () => void }
export const DELAY_MS = 250;
export class Queue { push(item: string) {} flushAll() {} }
export function createQueue(options: Options, limit = 16) {}
""",
    "server.go": """package acme
const DefaultTimeout = 15 * time.Second
type Router struct { StrictSlash bool; MaxHops int }
func (r *Router) Close() { if r.MaxHops == 0 { r.MaxHops = 16 } }
func NewRouter() *Router { return nil }
func (r *Router) HandleAll() {}
func init() { flag.IntVar(&n, "max-conns", 100, "usage") }
""",
    "src/lib.rs": """pub const BUFFER_LEN: usize = 4_096;
pub struct Walker { pub follow_links: bool }
impl Walker { pub fn new() -> Self { todo!() } pub fn max_depth(&self) {} }
impl Default for Walker { fn default() -> Self { todo!() } }
""",
    "src/main/java/io/acme/Parser.java": """package io.acme;
public class Parser {
  static final int MAX_DEPTH = 255;
  public Parser setLenient(boolean on) { return this; }
}
""",
}
SEND = ("def send(self, request)", "def transmit(self, request)")
SEND_ALL = ("send_all", "send_many")
APP = ("app=None, ", "")
RETRIES = ("MAX_RETRIES = 5", "MAX_RETRIES = 7")
TIMEOUT = ("timeout=30", "timeout=60")
CONNECT = ("connect", "dial")
DRY_RUN = ("--dry-run", "--pretend")


def fenced(language, code):
    return f"```{language}\n{code}\n```"


def after(edit, doc, name="README.md"):
    old, new = edit
    assert any(old in content for content in CODE.values())
    edited = {path: content.replace(old, new) for path, content in CODE.items()}
    return stale(name, CODE | {name: doc}, edited | {name: doc})


STALE = [
    (SEND, "Call `Client.send()` first.", "Client.send"),
    (SEND, "Call `Pool.send` first.", "Client.send"),
    (SEND, "## `Client`\n\n* `def .send(request)` - **None**", "Client.send"),
    (SEND, fenced("python", "import acme\nc = acme.Client()\nc.send(r)"), "Client.send"),
    (SEND, fenced("pycon", ">>> with Client() as http:\n...     http.send(r)"), "Client.send"),
    (SEND_ALL, "Call `send_all` last.", "Client.send_all"),
    (SEND_ALL, "Call send_all() last.", "Client.send_all"),
    (SEND_ALL, "Call `client.send_all()` last.", "Client.send_all"),
    (
        SEND_ALL,
        "| Old | New |\n|---|---|\n| a | b |\n\nNow:\n\n| Call |\n|---|\n| `send_all` |",
        "Client.send_all",
    ),
    (("class Server", "class Listener"), "A `Server` answers.", "Server"),
    (("base_url", "root"), "See `Client.base_url`.", "Client.base_url"),
    (CONNECT, "Use `connect()` to start.", "connect"),
    (CONNECT, "Use `connect` to start.", "connect"),
    (CONNECT, fenced("python", "from acme import connect"), "connect"),
    (CONNECT, fenced("python", 'conn = connect("db")'), "connect"),
    (("Client, connect,", "Client,"), "Use `acme.connect` to start.", "connect"),
    (APP, fenced("python", "acme.Client(\n    app=app,\n)"), "Client.__init__(app)"),
    (APP, "Write `Client(app=app)`.", "Client.__init__(app)"),
    (APP, "Give `Client` the `app` argument.", "Client.__init__(app)"),
    (APP, "Pass `app` to `Client()`.", "Client.__init__(app)"),
    ((", retries=3", ""), "`connect()` takes `retries`.", "connect(retries)"),
    ((", retries=3", ""), "The `retries` option limits attempts.", "connect(retries)"),
    (RETRIES, "It tries `MAX_RETRIES` (5) times.", "MAX_RETRIES"),
    (RETRIES, "It tries five times, as MAX_RETRIES says.", "MAX_RETRIES"),
    (RETRIES, "The limit is `MAX_RETRIES = 5`.", "MAX_RETRIES"),
    (RETRIES, "`MAX_RETRIES` is set to 5.", "MAX_RETRIES"),
    (('"fast"', '"safe"'), "`MODE` is `fast`.", "MODE"),
    (TIMEOUT, "The `timeout` of `Client` defaults to 30 seconds.", "Client.__init__(timeout)"),
    (TIMEOUT, "`Client` waits 30 seconds by default; see `timeout`.", "Client.__init__(timeout)"),
    (TIMEOUT, "| Option | Default |\n|---|---|\n| `timeout` | 30 |", "Client.__init__(timeout)"),
    (TIMEOUT, "### timeout\n\nType: `int`\n\nDefault: `30`", "Client.__init__(timeout)"),
    (TIMEOUT, "### `Client(timeout=30)`", "Client.__init__(timeout)"),
    (("verify=True", "verify=False"), "`verify` is `True` by default.", "Client.__init__(verify)"),
    (
        ("verify=True", "verify=False"),
        "If `verify` is true (the default), it checks.",
        "Client.__init__(verify)",
    ),
    (("= 8080", "= 80"), "`port` defaults to 8080.", "Client.__init__(port)"),
    (DRY_RUN, "Pass `--dry-run` to look first.", "--dry-run"),
    (DRY_RUN, fenced("console", "$ acme sync --dry-run"), "--dry-run"),
    (("default=4", "default=8"), "`--workers` defaults to 4.", "--workers"),
    (("ACME_URL", "ACME_HOST"), "Set `ACME_URL`.", "ACME_URL"),
    (("ACME_URL", "ACME_HOST"), fenced("sh", "export ACME_URL=x"), "ACME_URL"),
    (("ACME_URL", "ACME_HOST"), "Set `$ACME_URL`.", "ACME_URL"),
    (('"localhost"', '"example.org"'), "`ACME_URL` defaults to `localhost`.", "ACME_URL"),
    ((": 64", ": 32"), "`CACHE_SIZE` is 64 by default.", "CACHE_SIZE"),
    (("keep_alive", "linger"), "The `keep_alive` option holds it open.", "keep_alive"),
    (("chunk_bytes", "limit"), "Raise `upload.chunk_bytes`.", "upload.chunk_bytes"),
    (("chunk_bytes: 10", "chunk_bytes: 20"), "`upload.chunk_bytes` is 10.", "upload.chunk_bytes"),
    (("flushAll", "drain"), fenced("js", "const q = new Queue();\nq.flushAll();"), "Queue.flushAll"),
    (("onDrop", "onEvict"), fenced("ts", "createQueue({onDrop: log})"), "Options.onDrop"),
    (("= 250", "= 500"), "`DELAY_MS` is 250.", "DELAY_MS"),
    (("limit = 16", "limit = 32"), "The `limit` of `createQueue` is 16 by default.", "createQueue(limit)"),
    (("HandleAll", "Any"), fenced("go", "r := acme.NewRouter()\nr.HandleAll()"), "Router.HandleAll"),
    (
        ("r *Router) Close", "r *Pipe) Close"),
        fenced("go", "r := acme.NewRouter()\nr.Close()"),
        "Router.Close",
    ),
    (
        ("r *Router) Close", "r *Pipe) Close"),
        fenced("go", "func(x *acme.Router) { x.Close() }"),
        "Router.Close",
    ),
    (("Hops = 16", "Hops = 8"), "`MaxHops` defaults to 16.", "Router.MaxHops"),
    (("StrictSlash", "Strict"), fenced("go", "acme.Router{StrictSlash: true}"), "Router.StrictSlash"),
    (("15 *", "30 *"), "`DefaultTimeout` is 15 seconds.", "DefaultTimeout"),
    (("max-conns", "conns"), "Use `--max-conns`.", "--max-conns"),
    ((" 100,", " 200,"), "`--max-conns` (default 100)", "--max-conns"),
    (("max_depth", "depth"), "See [`Walker::max_depth`].", "Walker.max_depth"),
    (("max_depth", "depth"), fenced("rust", "Walker::new()\n    .max_depth();"), "Walker.max_depth"),
    (("4_096", "8_192"), "`BUFFER_LEN` is 4,096 bytes.", "BUFFER_LEN"),
    (("setLenient", "lenient"), "See `Parser#setLenient(boolean)`.", "Parser.setLenient"),
    (("= 255", "= 512"), "`Parser.MAX_DEPTH` is 255.", "Parser.MAX_DEPTH"),
]
TRUE = [
    (SEND, "Call `Server.send()` first."),
    (SEND, "Call `send()` first."),
    (SEND_ALL, "Unlike `requests.send_all()`, it streams."),
    (SEND_ALL, "See `socket.send_all`."),
    (SEND_ALL, fenced("python", "from other import send_all\nsend_all()")),
    (SEND_ALL, fenced("python", "import other\nclient = other.Client()\nclient.send_all()")),
    (SEND_ALL, fenced("python", "def send_all():\n    pass\n\nsend_all()")),
    (SEND_ALL, "`send_all` was removed in 2.0."),
    (SEND_ALL, "`send_all` is deprecated."),
    (SEND_ALL, "## Migrating from 1.x\n\n### Sending\n\nChange each `send_all`."),
    (SEND_ALL, "These were removed:\n\n- `send_all`"),
    (SEND_ALL, fenced("diff", "-client.send_all()\n+client.send_many()")),
    (SEND_ALL, "It is a drop-in replacement for `send_all`."),
    (SEND_ALL, "It is equivalent to `send_all`."),
    (SEND_ALL, "Once `send_all` existed."),
    (SEND_ALL, "| Old name | New name |\n|---|---|\n| `send` | `send` |\n| `send_all` | `send_many` |"),
    (DRY_RUN, fenced("js", "program.addOption(new Option('-n, --dry-run'))")),
    (SEND_ALL, "<!-- `send_all` -->"),
    (SEND_ALL, "Instead of `send_all`, call `send` in a loop."),
    (SEND, fenced("python", "reply = Client().open()\nreply.send(r)")),
    (DRY_RUN, fenced("python", 'p.add_argument("--dry-run")') + "\n\nNow `--dry-run` works."),
    (("def send(self, request)", "def make(cls, c): c.send = 1\n    def x(self)"), "See `Client.send`."),
    (("    def send(self, request)", "class _Client(Client):\n    def send(self)"), "See `Client.send`."),
    (SEND_ALL, "`send_all` is in a separate package."),
    (("verify=True", "verify=False"), "If `verify` is True then the default bundle is used."),
    (CONNECT, "You can connect at any time."),
    (("def get_json", "def other"), "Call `Request.get_json()`."),
    (("def send(self, request)", "def __getattr__(self, name)"), "Call `Pool.send()`."),
    (("app=None, verify=True, port=DEFAULT_PORT", "**options"), "Write `Client(app=app)`."),
    (RETRIES, "`MAX_RETRIES` limits the attempts."),
    (RETRIES, "`MAX_RETRIES` went from 5 to 7."),
    (RETRIES, "`MAX_RETRIES` applies from version 1.5 on."),
    (RETRIES, "For a flaky link, set `MAX_RETRIES` to 5."),
    (("MAX_RETRIES = 5", "MAX_RETRIES = 5.0"), "`MAX_RETRIES` is 5."),
    (TIMEOUT, "Pass `timeout=30` for a slow server."),
    (TIMEOUT, fenced("python", "Client(timeout=30)")),
    (("timeout=30", "timeout=None"), "`timeout` defaults to 30."),
    (("15 * time.Second", "15000 * time.Millisecond"), "`DefaultTimeout` is 15 seconds."),
    (DRY_RUN, "Run `git push --dry-run` first."),
    (DRY_RUN, fenced("sh", "othertool --dry-run")),
    (("impl Default for Walker { fn default() -> Self { todo!() } }", ""), "See `Walker::default`."),
    (("impl Walker {", "gated! { impl Walker {"), "See `Walker::max_depth`."),
    (("    def send(self, request):", "    ((( def send(self, request):"), "Call `Client.send`."),
]


@pytest.mark.parametrize(("edit", "doc", "meant"), STALE)
def test_stale(edit, doc, meant):
    assert after(edit, doc) == [meant]
    assert after((edit[0], edit[0]), doc) == []


@pytest.mark.parametrize(("edit", "doc"), TRUE)
def test_not_shown_to_be_stale(edit, doc):
    assert after(edit, doc) == []


@pytest.mark.parametrize(
    ("doc", "meant"),
    [
        ("Call :meth:`~acme.Client.send`.", ["Client.send"]),
        ("Call :py:meth:`it <acme.client.Client.send>`.", ["Client.send"]),
        (".. class:: Client\n\n   .. method:: send(request)", ["Client.send"]),
        ("Like so::\n\n    client = Client()\n    client.send(r)", ["Client.send"]),
        (".. versionchanged:: 2.0\n\n   :meth:`Client.send` streams.", []),
        (
            ".. class:: Client(timeout=30, \\\n                  verify=True)\n\n   :meth:`send` sends.",
            ["Client.send"],
        ),
        ("See :ref:`Client.send`.", []),
    ],
)
def test_sphinx(doc, meant):
    assert after(SEND, doc, "docs/api.rst") == meant


def test_mdx():
    doc = "import Tabs from '@theme/Tabs';\n\n<Tabs>\n\nCall `send_all`. {/* or `Server.send` */}\n\n</Tabs>"
    assert after(SEND_ALL, doc, "docs/a.mdx") == ["Client.send_all"]


@pytest.mark.parametrize(
    ("path", "source", "edit", "meant"),
    [
        ("a.py", 'def f(size):\n    """:param size: how many"""\n', ("(size)", "(n)"), ["f(size)"]),
        (
            "a.py",
            'def f(n=1):\n    """Go.\n\n    Args:\n        n (int): Count. Defaults to 1.\n    """',
            ("=1", "=2"),
            ["f(n)"],
        ),
        (
            "a.py",
            'def f(size):\n    """Go.\n\n    Parameters\n    ----------\n    size : int\n    """',
            ("(size)", "(n)"),
            ["f(size)"],
        ),
        (
            "a.py",
            "def old_name(): pass\ndef f():\n    # see old_name()\n    pass\n",
            ("def old_", "def new_"),
            [],
        ),
        ("a.py", 'def old_name(): pass\nSQL = """see old_name()"""\n', ("def old_", "def new_"), []),
        ("a.ts", "/** @param size - how many */\nfunction f(size: number) {}", ("(size", "(n"), ["f(size)"]),
        (
            "A.java",
            "class A {\n/** See {@link #stop}. */\nvoid go() {}\nvoid stop() {} }",
            ("d stop", "d end"),
            ["A.stop"],
        ),
        ("a.js", "/** @param opts - how */\nfunction f(opts) {}\ng(opts)", ("f(opts", "f({a, b}"), []),
        ("a.js", "/** @param port - p */\nfunction f(port) { g(arguments, port) }", ("f(port", "f("), []),
        ("a.go", "package a\n// OldName starts it.\nfunc OldName() {}", ("c Old", "c New"), ["OldName"]),
        ("a.rs", "/// Defaults to 8.\npub const WIDTH: u8 = 8;", ("= 8", "= 9"), ["WIDTH"]),
    ],
)
def test_doc_comments(path, source, edit, meant):
    assert stale(path, {path: source}, {path: source.replace(*edit)}) == meant


def test_an_option_that_was_only_ever_another_functions():
    doc, other = {"a.md": "`Control` takes a `key_map` argument."}, "\ndef run(key_map): ..."
    before = {"a.py": "class Control(Foreign): ..." + other}
    assert stale("a.md", before | doc, {"a.py": "class Control: ..." + other} | doc) == []


def test_a_string_prefix_is_no_value():
    doc = {"a.rst": ".. function:: ping(message=b'')"}
    assert (
        stale(
            "a.rst",
            {"a.py": "def ping(message='b'): ..."} | doc,
            {"a.py": 'def ping(message=b""): ...'} | doc,
        )
        == []
    )


@pytest.mark.parametrize("doc", ["`wait` defaults to 3.", "`Job.wait` defaults to 3."])
def test_an_attribute_has_the_default_of_the_parameter_that_it_copies(doc):
    before = {"a.py": "class Job:\n    def __init__(self, wait=3):\n        self.wait = wait\n", "a.md": doc}
    assert stale("a.md", before, before | {"a.py": before["a.py"].replace("3", "4")}) == ["Job.wait"]
    assert anchors("a.md", before) == ["Job.__init__(wait)"]


def test_a_declaration_file_does_not_hide_the_code():
    before = {"a.js": "/** @param run - its job */\nfunction Task(run) {}"}
    assert stale("a.js", before, before | {"a.d.ts": "export interface Task {}"}) == []


def test_a_definition_that_moves_to_another_file_is_not_stale():
    doc = {"README.md": "Call `load_all()` or `acme.load_all`."}
    before = {"acme/__init__.py": "def load_all(): pass"}
    moved = {"acme/__init__.py": "from .io import load_all", "acme/io.py": "def load_all(): pass"}
    assert stale("README.md", before | doc, moved | doc) == []


def test_a_comment_does_not_keep_a_name_alive_but_a_test_does():
    doc, before = {"README.md": "Call `load_all()`."}, {"a.py": "def load_all(): pass"}
    assert stale("README.md", before | doc, {"a.py": "x = 1  # was load_all"} | doc) == ["load_all"]
    assert stale("README.md", before | doc, {"a.py": 'warn("load_all was removed")'} | doc) == ["load_all"]
    assert stale("README.md", before | doc, {"tests/test_a.py": "other.load_all()"} | doc) == []


@pytest.mark.parametrize("code", ['getenv("MY_APP2_" + "PORT")', 'Settings(env_prefix="my_app2", port=1)'])
def test_a_variable_whose_name_the_code_puts_together(code):
    doc, before = {"README.md": "Set `MY_APP2_PORT`."}, {"a.py": 'getenv("MY_APP2_PORT")'}
    assert stale("README.md", before | doc, {"a.py": code} | doc) == []


@pytest.mark.parametrize(
    ("doc", "meant"),
    [
        ("Run `scripts/release.sh`.", ["scripts/release.sh"]),
        ("See [the script](scripts/release.sh#L3).", ["scripts/release.sh"]),
        ("See [scripts/release.sh](https://example.com/v1/scripts/release.sh).", []),
        ("Write your own `config.yaml`.", []),
    ],
)
def test_paths(doc, meant):
    assert stale("README.md", CODE | {"README.md": doc}, {"README.md": doc}) == meant
