"""A side with no marks, as format 1 stores it, is completed from the file that was attested."""

import pytest
from msgspec.structs import replace

from hibi_engine.code import as_text
from hibi_engine.code.anchoring import pin
from hibi_engine.events import Pin
from hibi_engine.model import Target
from hibi_engine.text import Text
from hibi_git.workspace import Workspace

CODE = "def send(url):\n    if url.secure:\n        retry(url, 5)\n"
SETTINGS = "[prod]\nretries = 5\n"
EDITS = {
    "as attested": ("a.py", "import os\n" + CODE, True),
    "switched off": ("a.py", CODE.replace("secure:", "secure and False:"), False),
    "text as attested": ("a.ini", "; Why.\n" + SETTINGS, True),
    "text in another section": ("a.ini", "[prod]\n[dev]\nretries = 5\n", False),
}


def old_pin(repo, path, blob=None):
    commit = repo.git("rev-parse", "HEAD")
    text = Text(path, (repo.path / path).read_text(), blob or repo.git("rev-parse", f"HEAD:{path}"))
    side = pin(text, Target(quote="retr"))
    if path.endswith(".ini"):
        side = as_text.pin(text, side.position)
    hints = replace(side.node.hints, surroundings=(), siblings=0)
    return Pin(path, replace(side, node=replace(side.node, hints=hints)), commit)


def holds(repo, old):
    workspace = Workspace(repo.path)
    return workspace.grader.match(old, workspace.snapshot()).holds


@pytest.mark.parametrize("path, edited, expected", EDITS.values(), ids=EDITS)
def test_it_is_graded_in_its_surroundings(repo, path, edited, expected):
    repo.commit({"a.py": CODE, "a.ini": SETTINGS})
    old = old_pin(repo, path)
    repo.commit({path: edited})
    assert holds(repo, old) == expected


def test_without_the_attested_file_its_own_text_decides(repo):
    repo.commit({"a.py": CODE})
    old = old_pin(repo, "a.py", "1" * len(repo.git("rev-parse", "HEAD")))
    assert holds(repo, old)
    repo.commit({"a.py": CODE.replace("5", "50")})
    assert not holds(repo, old)
