import pytest


@pytest.fixture
def server(world, repo):
    """A bare remote of `repo`, with its first commit."""
    server = world.clone(repo, "server.git", "--bare")
    repo.git("remote", "add", "origin", server.url)
    repo.git("fetch", "-q")
    repo.git("branch", "-u", "origin/main")
    return server
