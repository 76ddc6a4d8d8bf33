"""Which corrections need nobody to look."""

import pytest

from hibi_engine.corrections import correct
from hibi_engine.values import value_of


@pytest.mark.parametrize(
    ("sentence", "old", "new", "text"),
    [
        ("The client retries 5 times.", "5", "50", "50"),
        ("The client retries five\ntimes.", "5", "6", "six"),
        ("The pool keeps 3 idle connections.", "3", "8", "8"),
        ("It needs Python 3.9 or newer.", '">=3.9"', '">=3.10"', "3.10"),
        ("Requires **Go 1.21+**.", "1.21", "1.22", "1.22"),
        ("- Default: `0`", "0", "30", "30"),
        ("`verify` defaults to `False`.", "False", "True", "True"),
        ("By default, the [timeout](#t) is 30 seconds.", "30_000", "45_000", "45"),
        ("The number of workers (default: 4)", "4", "2", "2"),
        ("The server listens on port 8080 by default.", "8080", "80", "80"),
        ("| `mode` | string | `'safe'` |", '"safe"', '"fast"', "fast"),
        ("It needs Python 3.9 or newer.", '">=3.9,<4"', '">=3.10,<4"', "3.10"),
        ("| `wait` | `30` | Timeout for scanning a folder (in ms). |", "30", "50", "50"),
        ("| verify | bool | Whether to check certificates | `true` |", "true", "false", "false"),
        ("- `idle` - The maximum number of connections to keep (default: `3`)", "3", "8", "8"),
    ],
)
def test_a_sentence_that_only_states_the_value_is_certain(sentence, old, new, text):
    correction = correct(sentence, value_of(old), value_of(new))
    assert (correction.text, correction.certain) == (text, True)


@pytest.mark.parametrize(
    ("sentence", "old", "new"),
    [
        ("Set `retries` to 0 to disable retrying.", "0", "3"),
        ("Pass `verify=False` to skip the check.", "False", "True"),
        ("By default the server only listens on localhost, so it is private.", '"localhost"', '"0.0.0.0"'),
        ("The format is one of `json` (default), `yaml` or `toml`.", '"json"', '"yaml"'),
        ("Default: `0` (no timeout)", "0", "5"),
        ("The old default is 5.", "5", "6"),
        ("The timeout is not 5 seconds.", "5", "6"),
        ("If the limit is 5 requests fail.", "5", "6"),
        ("The client retries 5 times.", "5", "None"),
        ("The client retries 5 times.", "5", "0"),
        ("The client retries 5 times.", "5", "1"),
        ("The timeout is 5 seconds.", "5", "1"),
        ("The timeout is 5 seconds.", "seconds(5)", "minutes(6)"),
        ("The limit is 5.", "5", "0"),
        ("The timeout is 60 seconds.", "60", "90_000"),
        ("The timeout is 5 minutes.", "5", "300"),
        ("The timeout is 2 minutes.", "120", "100"),
        ("The mode is `safe`.", '"safe"', '"a`b"'),
        ("The mode is safe.", '"safe"', '"not set"'),
        ("| `timeout` | `0` | No timeout |", "0", "5"),
        ("| `timeout` | `0` | Unlimited |", "0", "5"),
        ("| `cache` | disabled | `false` |", "false", "true"),
        ("The server waits forever (default: 0)", "0", "5"),
        ("Runs hourly (default: 3600)", "3600", "60"),
        ("Timeout of a minute (default: 60)", "60", "90"),
        ("| `wait` | `0` | Timeout for scans. Waits forever. |", "0", "5"),
        ("| `wait` | `0` | Timeout for scans, unlimited |", "0", "5"),
        ("| `wait` | `0` | Timeout in seconds by default unlimited |", "0", "5"),
        ("Der Client versucht es 5 Mal.", "5", "6"),
    ],
)
def test_any_other_sentence_gets_only_a_proposal(sentence, old, new):
    assert correct(sentence, value_of(old), value_of(new)).certain is False


def test_an_amount_that_is_given_twice_gets_no_correction():
    assert correct("The timeout is 3600 seconds (1 hour).", value_of("3600"), value_of("60")) is None


@pytest.mark.parametrize(
    ("following", "certain"),
    [(" This turns it off.", False), (" With 0 it never ends.", False), (" Raise it on slow links.", True)],
)
def test_the_rest_of_the_paragraph_may_depend_on_the_value(following, certain):
    assert correct("Defaults to 0.", value_of("0"), value_of("5"), following).certain is certain
