import pytest

from hibi_engine.facts.kinds.setting_variables import KIND

from .judged import judged, states

MANIFEST = {"pyproject.toml": '[project]\nname = "shelf"\n'}
READS = 'import os\nHOME = os.environ["SHELF_HOME"]\nLEVEL = os.getenv("SHELF_LOG_LEVEL")\n'


def wrong(files, then=None):
    return [fact.message for fact in judged(KIND, files, then) if fact.state == "false"]


def variable(page, code=READS, **others):
    *_, state = states(KIND, {**MANIFEST, "shelf/a.py": code, "README.md": page + "\n", **others}).values()
    return state


@pytest.mark.parametrize(
    ("page", "state"),
    [
        ("Set `SHELF_HOME`.", "holds"),
        ("```sh\nexport SHELF_COLORS=1\n```", "NOT_OURS"),
        ("```sh\nSHELF_HOME=a SHELF_LOG_LEVEL=1 SHELF_COLORS=1 shelf\n```", "false"),
        ("## Environment\n\n| Name |\n|-|\n| SHELF_HOME |\n| SHELF_LOG_LEVEL |\n| SHELF_COLORS |", "false"),
        ("```sh\nSHELF_HOME=a SHELF_LOG_LEVEL=1 SHELF_MIN=1 SHELF_MAX=2 scaler\n```", "NOT_OURS"),
        ("```sh\nenv SHEFL_HOME=1 shelf\n```", "false"),
        ("See `SHELF_COLORS`.", "NOT_OURS"),
        ("```sh\nOTHER_TOOL=1 shelf\n```", "NOT_OURS"),
        ("```sh\nSHELF_VERSION=1\ncurl host/$SHELF_VERSION\n```", "LOCAL"),
        ("```sh\nSHELF_MY_TOKEN=1 shelf\n```", "PLACEHOLDER"),
    ],
)
def test_variables(page, state):
    assert variable(page) == state


@pytest.mark.parametrize(
    "code", ['os.environ[f"SHELF_{key}"]', 'get("SHELF_" + key)', 'env_prefix = "shelf_"']
)
def test_a_computed_name_leaves_its_prefix_open(code):
    assert variable("`$SHELF_COLORS`", f"{READS}{code}\n") == "OPEN"
    assert variable("`$SHELF_MAX_COUNT`", f"{READS}{code}\nmax_count = 1\n") == "holds"


def test_a_script_may_read_it():
    assert variable("`$SHELF_COLORS`", Dockerfile="RUN echo $SHELF_COLORS\n") == "IN_SOURCE"


@pytest.mark.parametrize(
    ("name", "found"), [("CHAT_TOKEN", ["nothing reads CHAT_TOKEN"]), ("XDG_DATA_HOME", [])]
)
def test_a_variable_that_was_read(name, found):
    files = {"README.md": f"Set `{name}`.\n", "a.js": "process.env.PORT\n"}
    assert wrong(files, {"a.js": f"process.env.{name}\n"}) == found
