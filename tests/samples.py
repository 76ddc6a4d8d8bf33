"""Files and small helpers that the tests here share."""

import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema

ROOT = Path(__file__).parents[1]
CLIENT = "from helpers import backoff\n\n\ndef send(attempt):\n    return backoff(attempt)\n"
HELPERS = """BASE = 2


def backoff(attempt):
    delay = BASE**attempt
    return min(delay, 60)


def unrelated():
    return "one"
"""
SELECTOR = '{"kind": "limit", "most": 5}'


def python(code):
    """A shell command that works on every system."""
    return f'"{sys.executable}" -c "{code}"'


def touch(path):
    return python(f"open({path.as_posix()!r}, 'a').write('x')")


def manifest(repo, *entries):
    repo.write({".claims/resolvers.json": json.dumps({"resolvers": entries})})


def resolver(repo, source, name="mine", **entry):
    """Write a resolver in Python, and return its entry for the manifest."""
    repo.write({f"{name}.py": source})
    return {"name": name, "command": sys.executable, "args": [f"{name}.py"], **entry}


def is_running(pid):
    if os.name == "nt":
        return str(pid) in subprocess.run(["tasklist"], capture_output=True, text=True).stdout.split()
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def validate(value, name):
    schema = json.loads((ROOT / "schemas" / f"{name}.v3.json").read_bytes())
    jsonschema.Draft202012Validator(schema).validate(value)
