import shutil

import pytest

from tests.gate.pushing import serve
from tests.world import DOC, RETRY, Repo


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    """Where the first test leaves its repositories, for the rest to copy."""
    return tmp_path_factory.mktemp("template")


@pytest.fixture
def repo(world, template):
    """As everywhere, but with its claim recorded."""
    if not (template / "repo").exists():
        first = world.init("first")
        first.commit({"README.md": DOC, "retry.py": RETRY}, "Start")
        (template / "claim").write_text(first.record())
        shutil.move(first.path, template / "repo")
    world.clock += 3600
    return Repo(world, shutil.copytree(template / "repo", world.root / "repo"))


@pytest.fixture
def claim(repo, template):
    return (template / "claim").read_text()


@pytest.fixture
def server(world, repo):
    """A bare repository with the gate, to which `repo` has pushed main and its one claim."""
    return serve(world, repo)
