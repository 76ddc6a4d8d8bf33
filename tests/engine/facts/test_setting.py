import pytest

from hibi_engine.facts.kinds.setting import KIND

from .judged import judged, states

MANIFEST = {"pyproject.toml": '[project]\nname = "shelf"\n'}
READS = 'import os\nHOME = os.environ["SHELF_HOME"]\nLEVEL = os.getenv("SHELF_LOG_LEVEL")\n'
CONFIG = """\
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Config { title: String, max_count: u8, storage: Storage, racks: HashMap<String, Rack>, extra: Value }
#[derive(Deserialize)]
struct Storage { folder: String, limit: u8 }
#[derive(Deserialize)]
struct Rack { width: u8, depth: u8 }
"""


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


@pytest.mark.parametrize(
    ("language", "sample", "found"),
    [
        ("toml", 'title = "a"\n[storage]\nfolder = "b"\nsize = 1', ["Storage has no key size"]),
        ("toml", "[racks.top]\nwidth = 1\nlimit = 2", ["Rack has no key limit"]),
        ("yaml", "max_count: 1\nstorage:\n  folder: b", ["Config has no key max_count"]),
        ("json", '{"storage": {"folder": "a", "size": 1}}', ["Storage has no key size"]),
        ("yaml", "title: a\nstorage:\n  limit: 1\nextra:\n  anything: 1", []),
        ("yaml", "title: a\non: push\njobs:\n  width: 1", []),
    ],
)
def test_samples(language, sample, found):
    assert wrong({"src/config.rs": CONFIG, "README.md": f"```{language}\n{sample}\n```\n"}) == found


@pytest.mark.parametrize(
    "more", ['fn old(_: Storage) { table.get("size"); }', "impl<'de> Deserialize<'de> for Storage {}"]
)
def test_a_key_may_be_read_by_hand(more):
    page = "```yaml\nstorage:\n  folder: a\n  size: 1\n```\n"
    assert wrong({"src/config.rs": CONFIG + more, "README.md": page}) == []


def test_a_mapping_that_fits_another_type():
    rival = "#[derive(Deserialize)]\nstruct RawStorage { folder: String, size: u8 }\n"
    page = "```yaml\nstorage:\n  folder: a\n  size: 1\n```\n"
    assert states(KIND, {"src/config.rs": CONFIG + rival, "README.md": page})["size"] != "false"


def test_another_tools_file():
    page = "```yaml\n# docker-compose.yml\nstorage:\n  folder: a\n  size: 1\n```\n"
    assert states(KIND, {"src/config.rs": CONFIG, "README.md": page}) == {}


def test_a_table_of_a_charts_values():
    rows = "".join(f"| `{key}` | a |\n" for key in ("web.replicas", "web.policy", "web.port", "web.labels.a"))
    files = {
        "chart/README.md": f"| Key | Does |\n|-|-|\n{rows}",
        "chart/Chart.yaml": "name: shop\n",
        "chart/values.yaml": "web:\n  replicas: 2\n  labels: {}\n",
        "chart/templates/web.yaml": "port: {{ .Values.web.port }}\n",
    }
    assert wrong(files) == ["web has no key policy"]
    assert wrong(files | {"chart/templates/all.yaml": "{{ toYaml .Values.web }}\n"}) == []
