import pytest

from hibi_engine.facts.kinds.version import KIND
from tests.engine.facts.judged import judged, states

PYTHON = {
    "pyproject.toml": '[project]\nname = "kettle"\nrequires-python = ">=3.10"\n'
    "[project.optional-dependencies]\nfast-boil = []\n"
}
RUST = {
    "Cargo.toml": '[package]\nname = "kettle"\nversion = "0.8.1"\nrust-version = "1.70"\n'
    "[features]\nlid = []\n"
}


@pytest.mark.parametrize(
    ("files", "text", "old", "new"),
    [
        (PYTHON, "Kettle needs Python {} or newer.", "3.9", "3.10"),
        (PYTHON, "Kettle's toolchain requires [Python](https://a.example) >= {}.", "3.9", "3.10"),
        (PYTHON, "## Requirements\n\n- Python {}+", "3.9", "3.10"),
        (RUST, "The minimum supported Rust version is `{}`.", "1.65", "1.70"),
        (RUST, "## Supported Rust versions\n\nThe minimum supported\nversion is {}.", "1.65", "1.70"),
        (RUST, "## Install\n\nNote that rust version *{}* or later is required.", "1.65", "1.70"),
        (RUST, "- **Rust**: Kettle requires Rust [{}](https://a.example) or above", "1.65", "1.70"),
        (RUST, "Kettle's MSRV is {}.", "1.65", "1.70"),
        (
            {"go.mod": "module a.example/kettle\n\ngo 1.22.0\n"},
            "## Install\n\nRequires Go {}.",
            "1.21",
            "1.22",
        ),
        (
            {"package.json": '{"name": "kettle", "engines": {"node": ">=20.1"}}'},
            "Kettle requires Node.js v{}+.",
            "18",
            "20",
        ),
    ],
)
def test_a_minimum_below_the_manifests_is_false(files, text, old, new):
    assert [fact.state for fact in judged(KIND, files | {"README.md": text.format(new)})] == ["holds"]
    (fact,) = judged(KIND, files | {"README.md": text.format(old)})
    assert (fact.state, fact.values, fact.correction.text) == ("false", (old, new), new)


@pytest.mark.parametrize(
    "text",
    [
        "## Install\n\nThis feature requires Python 3.7 or newer.",
        "## Install\n\nIf you are on Python 3.7+, use it.",
        "Kettle 1.0 requires Python 3.7+.",
        "Other requires Python 3.7+.",
        "## Speed\n\nRequires Python 3.7+.",
        "Kettle requires Python 3.12+.",
    ],
)
def test_other_versions_are_not_the_projects_minimum(text):
    assert "false" not in states(KIND, PYTHON | {"README.md": text}).values()


def test_a_correction_is_certain_only_if_the_sentence_says_no_more():
    texts = "Kettle needs Python 3.9 or newer.", "Kettle needs Python 3.9 or newer, which Debian 11 has."
    facts = [judged(KIND, PYTHON | {"README.md": text})[0] for text in texts]
    assert [fact.correction.is_certain for fact in facts] == [True, False]


def test_extras_and_features():
    page = "Run `pip install 'kettle[fast_boil,gone]'` or `pip install other[gone]`."
    assert states(KIND, PYTHON | {"README.md": page}) == {
        "kettle[fast_boil]": "holds",
        "kettle[gone]": "false",
    }
    page = '```toml\nkettle = { version = "0.8", features = ["lid", "gone"] }\n```'
    assert states(KIND, RUST | {"README.md": page}) == {
        "kettle[lid]": "holds",
        "kettle[gone]": "false",
        "kettle 0.8": "holds",
    }


def test_a_dependency_on_an_older_release_is_false_if_it_was_the_newest():
    files = RUST | {"README.md": '```toml\nkettle = "0.7"\n```'}
    assert states(KIND, files) == {"kettle 0.7": "NOT_OURS"}
    then = {"Cargo.toml": RUST["Cargo.toml"].replace("0.8.1", "0.7.3")}
    assert states(KIND, files, then) == {"kettle 0.7": "false"}


@pytest.mark.parametrize("versions", ["3.9, 3.10 and 3.11", "3.9-3.12", "3.9 to 3.12"])
def test_the_first_of_several_versions_is_the_minimum(versions):
    (fact,) = judged(KIND, PYTHON | {"README.md": f"Kettle supports Python {versions}."})
    assert (fact.state, fact.correction) == ("false", None)


@pytest.mark.parametrize(
    "line", ["<artifactId>kettle</artifactId><version>1.2.0</version>", "api 'com.acme:kettle:1.2.0'"]
)
def test_a_maven_dependency_names_one_release(line):
    def pom(version):
        project = f"<groupId>com.acme</groupId><artifactId>kettle</artifactId><version>{version}</version>"
        return {"pom.xml": f"<project>{project}</project>"}

    page = {"README.md": f"```\n{line}\n```"}
    for now, state in (("1.2.0", "holds"), ("1.2.1", "false"), ("1.3.0-SNAPSHOT", "NO_LITERAL")):
        assert list(states(KIND, page | pom(now), then=pom("1.2.0")).values()) == [state]
