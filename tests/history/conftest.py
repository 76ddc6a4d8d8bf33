import pytest

from tests.world import DOC

# Large enough that readings are carried from one version to the next.
FILLER = "".join(f"\n\ndef step_{number}(value):\n    return value + {number}\n" for number in range(70))
CLIENT = f"""{FILLER}

class Client:
    kind = "plain"

    def open(self):
        self.opened = True
        return self

    def send(self, request):
        attempts = 5
        pause = 2
        limit = 10
        backoff = 3
        return request.run(attempts, pause, limit, backoff, "seconds")

    def close(self):
        self.opened = False
        return self
"""


@pytest.fixture
def large(world):
    """A repository whose one claim, `large.claim`, pins a method at the end of a long module."""
    repo = world.init("large")
    repo.start = repo.commit({"README.md": DOC, "client.py": CLIENT}, "Start")
    repo.claim = repo.record(code="client.py::Client.send")
    return repo


@pytest.fixture
def edit():
    def commit(repo, old, new, message="Work", name="client.py"):
        repo.edit(name, old, new)
        return repo.commit(message=message)

    return commit
