import pytest

from hibi_engine.anchor import find
from hibi_engine.code import anchoring as code
from hibi_engine.model import Change, Quote, Side, Target
from hibi_engine.text import Text

SEND = "def send(url, retries=5):\n    reply = get(url, timeout=30)\n    return reply.ok\n"


@pytest.mark.parametrize(
    "old, new, expected",
    [
        ("=5", "=50", [Change("value", "5", "50", "retries")]),
        ("30", "-1", [Change("value", "30", "-1", "timeout")]),
        ("get", "post", [Change("name", "get", "post", "reply")]),
        ("send", "fetch", [Change("name", "send", "fetch")]),
        ("return", "return not", [Change("edit", "", "not")]),
        (
            "30)\n    return reply.ok",
            "60)  # slow\n    return (reply.ok)",
            [Change("value", "30", "60", "timeout")],
        ),
        ("url, retries=5", "url: str, retries: int = 7", [Change("value", "5", "7", "retries")]),
    ],
)
def test_a_change_is_told_in_the_users_terms(old, new, expected):
    side, after = code.pin(Text("a.py", SEND), Target(symbol="send")), Text("a.py", SEND.replace(old, new))
    assert [*code.changes(side, after, find(side, after))] == expected


def test_space_in_a_string_is_made_visible():
    side, after = (
        code.pin(Text("a.py", 'A = """a\nb"""'), Target(symbol="A")),
        Text("a.py", 'A = """a \nb"""'),
    )
    (change,) = code.changes(side, after, find(side, after))
    assert change.kind == "edit" and r"a \nb" in change.new


def test_a_distant_look_alike_gives_no_new_value():
    rest = "connect(host, port, secure=True, verify=True)\nauthenticate(user, password)\nset_timeout(9)\n"
    side = code.pin(Text("a.py", f"import os\nset_timeout(5)\n{rest}"), Target(lines=(2, 2)))
    after = Text("a.py", f"import os\n{rest}")
    assert "value" not in [change.kind for change in code.changes(side, after, find(side, after))]


def test_candidates_lead_with_the_likeliest():
    side = code.pin(Text("a.py", SEND), Target(symbol="send"))
    after = Text("a.py", "def close():\n    pass\n\n\n" + SEND.replace("send", "fetch").replace("30", "60"))
    assert [candidate.symbol for candidate in code.candidates(side, after)] == ["fetch", "close"]


MODULE = f"import os\n\nMAX_RETRIES = 5\n\n\n{SEND}\n\ndef close():\n    pool.close(wait=True)\n"


@pytest.mark.parametrize(
    "quoted, old, new, holds",
    [
        ("MAX_RETRIES = 5", "import os", "import os\nimport re", True),
        ("MAX_RETRIES = 5", "S = 5", "S=5", True),
        ("MAX_RETRIES = 5", "S = 5", "S = 7", False),
        ("MAX_RETRIES = 5", "S = 5", "S = 50", False),
        ("MAX_RETRIES = 5", "S = 5", "S = 5 * 2", False),
        ("MAX_RETRIES", "S = 5", "S = 7", False),
        ("MAX_RETRIES = 5", "MAX_RETRIES = 5", "", False),
        ("MAX_RETRIES = 5", "MAX_RETRIES = 5", "# MAX_RETRIES = 5", False),
        ("MAX_RETRIES = 5", "MAX_RETRIES = 5", "# MAX_RETRIES = 5\nMAX_RETRIES = 7", False),
        (SEND, "reply", "answer", True),
        (SEND, "url, timeout=30", "\n        url,\n        timeout=30,\n    ", True),
        (SEND, "30", "60", False),
        (SEND, "def send", "@cache\ndef send", False),
        (SEND, "reply.ok\n", "reply.ok\n    log()\n", False),
        ("timeout=30", "30", "300", False),
        ("pool.close(wait=True)", "    pool.close", "    # pool.close", False),
    ],
)
def test_an_imported_quote_keeps_its_baseline(quoted, old, new, holds):
    start = MODULE.index(quoted)
    span = start, start + len(quoted)
    imported = Side("code", "a.py", quote=Text("a.py", MODULE).quote(span), position=span)
    after = Text("a.py", MODULE.replace(old, new))
    restored = code.restore(imported, after)
    assert find(restored, after).holds == holds
    if restored.node:
        assert find(restored, Text("a.py", MODULE)).holds


def test_an_imported_quote_that_is_nowhere_is_orphaned():
    imported = Side("code", "a.py", quote=Quote("class Vanished(Base): ..."), position=(900, 925))
    assert find(code.restore(imported, Text("a.py", MODULE)), Text("a.py", MODULE)).state == "orphaned"
