import pytest

from tests.behavior.samples import CLIENT, HELPERS


@pytest.fixture
def risky(repo):
    """The id of a behavioral claim on a function that calls a helper in another file."""
    repo.commit({"client.py": CLIENT, "helpers.py": HELPERS})
    return repo.record("retries 5 times", "client.py::send", "--behavioral")
