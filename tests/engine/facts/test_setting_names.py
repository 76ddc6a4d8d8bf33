import pytest

from hibi_engine.facts.kinds.setting_names import KIND

from .judged import states

READS = 'config.get("max_retries"), config["cache.max-size"]\n'


@pytest.mark.parametrize(
    ("page", "name"),
    [
        ("Set the `max_retries` option.", "max_retries"),
        ("## Configuration\n\nUse `cache.max-size = 3`.", "cache.max-size"),
        ("```ini\n[shelf]\nmax_retries = 3\n```", "max_retries"),
    ],
)
def test_a_setting_that_was_read(page, name):
    files = {"README.md": page + "\n", "a.py": "config.get('other')\n"}
    assert states(KIND, files | {"a.py": READS}) == {name: "holds"}
    assert states(KIND, files) == {name: "NOT_OURS"}
    assert states(KIND, files, {"a.py": READS}) == {name: "false"}


@pytest.mark.parametrize("code", ["class Config:\n    max_retries = 1\n", 'get("max", "retries")\n'])
def test_a_setting_that_is_read_another_way(code):
    files = {"README.md": "Set the `max_retries` option.\n", "a.py": code}
    assert "false" not in states(KIND, files, {"a.py": READS}).values()
