import pytest

from hibi_engine.facts.kinds.setting import KIND

from .judged import judged, states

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


@pytest.mark.parametrize(("tag", "found"), [("json", []), ("yaml", ["Pod has no key limits"])])
def test_a_go_field_without_a_yaml_tag_has_its_own_name(tag, found):
    code = f"""
        package config
        type Config struct {{ Pod Pod `yaml:"pod"` }}
        type Pod struct {{
            Image string `yaml:"image"`
            Limits int `{tag}:"resources"`
        }}
    """
    assert wrong({"config.go": code, "README.md": "```yaml\npod:\n  image: a\n  limits: 1\n```\n"}) == found


def test_a_key_of_the_type_that_embeds_the_others():
    code = """
        package config
        type Config struct { Dir int `yaml:"dir"`; All int `yaml:"all"`; Name int `yaml:"name"` }
        type Root struct { Config `yaml:",inline"`; Packages int `yaml:"packages"` }
    """
    page = "```yaml\ndir: 1\nall: 1\nname: 1\npackages: 1\n```\n"
    assert states(KIND, {"config.go": code, "README.md": page})["packages"] == "AMBIGUOUS"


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
