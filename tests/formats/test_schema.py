"""schemas/notes.cddl describes what the model stores."""

import re
from pathlib import Path

import msgspec

from hibi_engine.events import Event
from tests.formats.notes import inlined

CDDL = (Path(__file__).parents[2] / "schemas/notes.cddl").read_text("utf-8")


def test_the_schema_has_every_key_of_the_model():
    _, structs = msgspec.json.schema_components([Event])
    rules = dict(re.findall(r"^([\w-]+) = \{(.*?)^\}", inlined(CDDL), re.S | re.M))
    for name, struct in structs.items():
        if name.endswith("Hints"):
            continue  # a reader may ignore them, so the schema leaves them open
        rule = rules[name.removesuffix("Event").lower()]
        described = {key: not mark for mark, key in re.findall(r'^  (\? )?"(\w+)":', rule, re.M)}
        stored = struct["properties"].keys() - {"id"} - ({"hints"} if name == "Node" else set())
        assert described == {key: key in (*struct.get("required", ()), "format") for key in stored}, name
