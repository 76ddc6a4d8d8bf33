"""A narrowed anchor ignores the rest of the function, and misses no edit that makes its sentence false."""

import pytest

from hibi_engine.anchor import find
from hibi_engine.code.anchoring import pin
from hibi_engine.model import Target
from hibi_engine.narrowing import narrower
from hibi_engine.text import Text

SOURCES = {
    "a.py": '''def send(request, follow_redirects=False, http2=False, strict=None):
    """Raises TooLarge, or calls audit."""
    prepare(request, with_everything_that_it_needs, and_a_good_deal_more_besides)
    if request.cached:
        return
    if strict:
        check(request)
    if request.size > 4096:
        raise TooLarge(request)
    warn("old", DeprecationWarning)
    sleep(min(request.delay, MAX_PAUSE))
    audit(request, "é")
    finish(request, with_everything_that_it_needs, and_a_good_deal_more_besides)
''',
    "a.ts": """export function send(request: Req, maxRetries = 3) {
  prepare(request, withEverythingThatItNeeds, andAGoodDealMoreBesides);
  if (request.size > 4096) {
    throw new TooLarge(request);
  }
  finish(request, withEverythingThatItNeeds, andAGoodDealMoreBesides);
}
""",
    "a.go": """package a
func send(request Req) error {
	prepare(request, withEverythingThatItNeeds, andAGoodDealMoreBesides)
	if request.size > 4096 {
		return ErrTooLarge
	}
	return finish(request)
}
""",
    "a.rs": """fn send(request: Req) {
    prepare(request, with_everything_that_it_needs, and_a_good_deal_more_besides);
    sleep(MAX_PAUSE);
    finish(request);
}
""",
    "A.java": """class A {
  void send(Req request) { send(request, 0); }
  void send(Req request, int maxRetries) {
    prepare(request, withEverythingThatItNeeds, andAGoodDealMoreBesides);
    finish(request);
  }
}
""",
}


def narrowed(path, sentence, sources=SOURCES):
    text = Text(path, sources[path])
    facts = narrower(sentence, text, pin(text, Target(symbol="send")).position)
    return [pin(text, Target(symbol=one.symbol) if one.symbol else Target(chars=one.span)) for one in facts]


def gates(sides, path, old, new, sources=SOURCES):
    assert old in sources[path]
    return not all(find(side, Text(path, sources[path].replace(old, new))).holds for side in sides)


@pytest.mark.parametrize(
    ("path", "sentence", "old", "new"),
    [
        ("a.py", "It does not follow redirects.", "follow_redirects=False", "follow_redirects=True"),
        ("a.py", "HTTP/2 is off.", "http2=False", "http2=True"),
        ("a.py", "It raises `TooLarge` for big bodies.", "raise TooLarge", "raise Refused"),
        ("a.py", "It raises `TooLarge` for big bodies.", "> 4096", "< 4096"),
        ("a.py", "It raises `TooLarge` for big bodies.", "if request.cached", "if request.big"),
        ("a.py", "With `http2`, big bodies raise an error.", "raise TooLarge(request)", "pass"),
        ("a.py", "With `http2` it takes 4,096 bytes.", "4096", "512"),
        ("a.py", "Passing `http2` gives a deprecation warning.", "DeprecationWarning", "UserWarning"),
        ("a.py", "It waits MAX_PAUSE at most.", "min(", "max("),
        ("a.py", "It calls audit() each time.", 'audit(request, "é")', "pass"),
        ("a.py", "If `strict` is set, it is checked.", "check(request)", "pass"),
        ("a.py", "A cached one returns `None`.", "        return\n", "        return request\n"),
        ("a.py", "Unlike `http2`, there is no `timeout` argument.", "strict=None", "strict=None, timeout=1"),
        ("a.ts", "Set `maxRetries` for more.", "= 3", "= 4"),
        ("a.ts", "It throws TooLarge.", "> 4096", "> 1"),
        ("a.go", "Big ones give `ErrTooLarge`.", "> 4096", "> 1"),
        ("a.rs", "It waits `MAX_PAUSE`.", "sleep(", "wake("),
        ("A.java", "Pass `maxRetries`.", "int maxRetries", "int tries"),
    ],
)
def test_it_is_quiet_about_the_rest_and_gates_on_its_fact(path, sentence, old, new):
    sides = narrowed(path, sentence)
    assert sides and not gates(sides, path, "prepare(", "get_ready(")
    assert gates(sides, path, old, new)


@pytest.mark.parametrize(
    "sentence",
    [
        "Each request is sent in order.",
        "`send()` is safe to call twice.",
        "It returns what the server said.",
        "It uses `prepare`, `finish`, `TooLarge`, `sleep`, `warn`, `audit` and `check`.",
    ],
)
def test_a_sentence_about_all_of_it_gets_no_offer(sentence):
    assert narrowed("a.py", sentence) == []


PADDING = "prepare(request, with_everything_that_it_needs, and_a_good_deal_more_besides)"
SETS = {
    "a.py": f"""def send(request, verify=True, proxy=None):
    {PADDING}
    retried = {{
        "GET": 1,
        "HEAD": 1,
    }}
    if request.scheme == "http":
        plain(request)
    finish({PADDING}, {PADDING})
""",
    "a.go": f"""package a
func send(request Req) {{
	{PADDING}
	switch request.status {{
	case 502:
		retry()
	case 503:
		retry()
	}}
	finish({PADDING}, {PADDING})
}}
""",
}


@pytest.mark.parametrize(
    ("path", "sentence", "old", "new"),
    [
        ("a.py", "Only `GET` and `HEAD` are retried.", '"HEAD": 1,', '"HEAD": 1, "POST": 1,'),
        ("a.py", "All its options are `verify` and `proxy`.", "proxy=None", "proxy=None, auth=None"),
        ("a.go", "It retries only on 502 and 503.", "case 503:", "case 500:\n\t\tretry()\n\tcase 503:"),
    ],
)
def test_only_and_all_pin_the_set_of_members(path, sentence, old, new):
    sides = narrowed(path, sentence, SETS)
    assert sides and not gates(sides, path, "prepare(", "get_ready(", SETS)
    assert gates(sides, path, old, new, SETS)


@pytest.mark.parametrize("sentence", ["Only `http` is plain.", "It returns only for `GET`."])
def test_a_set_that_any_statement_can_add_to_gets_no_offer(sentence):
    assert narrowed("a.py", sentence, SETS) == []
