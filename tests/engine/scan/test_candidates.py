import pytest

from hibi_engine.scan.roles import role_of, without_old_manuals
from tests.engine.scan.code import anchors
from tests.engine.scan.test_judging import CODE


@pytest.mark.parametrize(
    ("doc", "expected"),
    [
        ("It tries `MAX_RETRIES` (5) times.", ["MAX_RETRIES"]),
        ("`MAX_RETRIES` limits the attempts.", ["MAX_RETRIES#exists"]),
        ("The `timeout` argument of `Client` defaults to 30.", ["Client.__init__(timeout)"]),
        ("`timeout` defaults to 30.", ["Client.__init__(timeout)"]),
        ("The `retries` parameter limits attempts.", ["connect(retries)"]),
        ("Call `connect(host, retries)`.", ["connect#signature"]),
        ("Call `Client.send` to send.", ["Client.send#exists"]),
        ("Pass `--dry-run` to look first.", ["--dry-run"]),
        ("Call `send()` to send.", []),
        ("Call `requests.connect()` to start.", []),
        ("`Client.send` is deprecated.", []),
        ("A client can connect.", []),
    ],
)
def test_the_narrowest_anchor(doc, expected):
    assert anchors("README.md", CODE | {"README.md": doc}) == expected


@pytest.mark.parametrize(
    ("role", "paths"),
    [
        ("document", "README.md docs/api.rst docs/index.txt examples/README.md docs/exchanges.md"),
        (
            "past",
            "CHANGELOG.md HISTORY.rst docs/release-notes/a.md docs/migration.md UPGRADING.md docs/1.2.md",
        ),
        ("code", "src/a.py lib/changes.js src/main/java/com/example/A.java"),
        ("test", "tests/a.py a_test.go src/a.spec.ts"),
        ("aside", "vendor/x/a.go examples/a.py docs/conf.py"),
        ("none", "LICENSE.md vendor/x/README.md tests/fixtures/a.md logo.png"),
    ],
)
def test_roles(role, paths):
    assert {role_of(path) for path in paths.split()} == {role}


def test_only_the_newest_manual_is_read():
    paths = ["docs/v1/a.md", "docs/v2/a.md", "docs/v10/a.md", "api/v1/a.md", "api/v1/a.go", "README.md"]
    assert without_old_manuals(paths) == paths[2:]
