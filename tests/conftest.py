import os
from pathlib import Path

import pytest

from tests.samples import CLIENT, HELPERS
from tests.world import DOC, RETRY, World


@pytest.fixture
def world(tmp_path, monkeypatch):
    """A folder for repositories, sealed off from this machine's git settings."""
    for name in [
        name for name in os.environ if name.startswith(("GIT_", "HIBI_", "XDG_", "NO_COLOR", "COLUMNS"))
    ]:
        monkeypatch.delenv(name)
    world = World(Path(os.path.realpath(tmp_path)))
    for name, value in world.environment().items():
        monkeypatch.setenv(name, value)
    return world


@pytest.fixture
def repo(world):
    """One commit on main: a sentence, and the constant that it describes."""
    repo = world.init("repo")
    repo.commit({"README.md": DOC, "retry.py": RETRY}, "Start")
    return repo


@pytest.fixture
def claim(repo):
    """The id of the claim that ties the two together."""
    return repo.record()


@pytest.fixture
def server(world, repo):
    """A bare remote of `repo`, with its first commit."""
    server = world.clone(repo, "server.git", "--bare")
    repo.git("remote", "add", "origin", server.url)
    repo.git("fetch", "-q")
    repo.git("branch", "-u", "origin/main")
    return server


@pytest.fixture
def risky(repo):
    """The id of a behavioral claim on a function that calls a helper in another file."""
    repo.commit({"client.py": CLIENT, "helpers.py": HELPERS})
    return repo.record("retries 5 times", "client.py::send", "--behavioral")
