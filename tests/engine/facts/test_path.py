import pytest

from hibi_engine.facts.kinds.path import KIND
from tests.engine.facts.judged import judged, states


@pytest.mark.parametrize(
    "text",
    [
        "Run `scripts/boil.sh` first.",
        "It is all in scripts/boil.sh, as ever.",
        "```console\n$ sh scripts/boil.sh --fast\n```",
        "```python\nrun('scripts/boil.sh')\n```",
    ],
)
def test_a_path_is_false_once_it_has_gone(text):
    file = {"scripts/boil.sh": ""}
    assert states(KIND, {"README.md": text} | file) == {"scripts/boil.sh": "holds"}
    assert states(KIND, {"README.md": text}) == {"scripts/boil.sh": "NOT_OURS"}
    assert states(KIND, {"README.md": text}, then=file) == {"scripts/boil.sh": "false"}


@pytest.mark.parametrize("path", ["setup.py", "src/index.js", "test/setup.js", ".github/workflows/ci.yml"])
def test_users_have_files_with_the_usual_names_too(path):
    text = f"Look at `{path}`."
    assert states(KIND, {"docs/use.md": text}, then={path: ""}) == {path: "NOT_OURS"}
    assert states(KIND, {"CONTRIBUTING.md": text}, then={path: ""}) == {path: "false"}


def test_neighbours_bind_a_path_in_an_agents_instructions():
    files = {f"pot/{name}.py": "" for name in ("lid", "base", "spout")}
    page = "- `pot/lid.py`\n- `pot/base.py`\n- `pot/spout.py`\n- `pot/handle.py`\n"
    assert states(KIND, files | {"AGENTS.md": page})["pot/handle.py"] == "false"
    assert states(KIND, files | {"docs/use.md": page})["pot/handle.py"] == "NOT_OURS"
    written = {"pot/lid.py": "open('handle.py', 'w')", "AGENTS.md": page}
    assert states(KIND, files | written)["pot/handle.py"] == "NOT_OURS"
    imagined = {"AGENTS.md": page.replace("- `pot/handle", "- Create `pot/handle")}
    assert states(KIND, files | imagined)["pot/handle.py"] == "NOT_OURS"


def test_a_path_may_start_anywhere_above_the_page_or_leave_out_its_start():
    files = {"a/docs/x.md": "`bin/run` and `core/pot.py`", "a/bin/run": "", "src/kettle/core/pot.py": ""}
    assert [fact.evidence.file for fact in judged(KIND, files)] == ["a/bin/run", "src/kettle/core/pot.py"]


def test_an_ignored_path_is_unknown():
    files = {"AGENTS.md": "See `out/a.js`.", ".gitignore": "out/\n"}
    assert states(KIND, files, then={"out/a.js": ""}) == {"out/a.js": "BUILT"}
