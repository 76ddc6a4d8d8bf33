import pytest

from tests.gate.pushing import serve


@pytest.fixture
def server(world, repo, claim):
    """A bare repository with the gate, to which `repo` has pushed main and its one claim."""
    return serve(world, repo)
