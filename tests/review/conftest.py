import json
import shlex
import sys

import pytest

from tests.review.sample import CLIENT, GUIDE, QUOTES


@pytest.fixture
def claims(repo):
    """Three verified sentences on one function, by what each is about."""
    repo.commit({"guide.md": GUIDE, "client.py": CLIENT})
    entries = [{"doc": "guide.md", "docQuote": quote, "code": "client.py::send"} for quote in QUOTES.values()]
    results = repo.hibi("record", "--verified", "--from-file", "-", input=json.dumps(entries))["results"]
    return {name: one["claimId"] for name, one in zip(QUOTES, results, strict=True)}


@pytest.fixture
def editor(world):
    """Makes an EDITOR that replaces some text in the file that it is given."""
    script = world.root / "my editor.py"
    script.write_text(
        "import pathlib, sys\n"
        "old, new, status, file = *sys.argv[1:4], pathlib.Path(sys.argv[4])\n"
        "file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))\n"
        "sys.exit(int(status))\n"
    )
    return lambda old, new, status=0: shlex.join([sys.executable, str(script), old, new, str(status)])
