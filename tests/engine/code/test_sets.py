"""Other words than "only" and "all" can say that a list is whole."""

import pytest

from hibi_engine.anchor import find
from hibi_engine.code import anchoring as code
from hibi_engine.model import Target
from hibi_engine.narrowing import narrower
from hibi_engine.text import Text

STEPS = "".join(f"    step_{number}(state)\n" for number in range(12))
SOURCE = f'def read(mode):\n{STEPS}    modes = {{\n        "json": 1,\n        "yaml": 2,\n    }}\n'


@pytest.mark.parametrize("words", ["is either", "is just", "is limited to"])
def test_a_new_member_gates(words):
    text = Text("a.py", SOURCE)
    (part,) = narrower(f"The format {words} `json` or `yaml`.", text, (0, len(SOURCE) - 1))
    side = code.pin(text, Target(chars=part.span))
    assert find(side, Text("a.py", SOURCE.replace("step_1(", "begin("))).holds
    assert not find(side, Text("a.py", SOURCE.replace("2,\n", '2,\n        "toml": 3,\n'))).holds
