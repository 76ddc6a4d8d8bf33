import pytest

from hibi_engine.facts.kinds.fragment import KIND
from hibi_engine.facts.kinds.fragment_label import KIND as LABELS
from tests.engine.facts.judged import judged, states


@pytest.mark.parametrize(
    ("page", "fragment"),
    [
        ("## Don't boil *dry*!", "dont-boil-dry"),
        ("## `Pot.fill(a, b)` & more", "potfilla-b--more"),
        ("## [Care](https://a.example) plan", "Care-Plan"),
        ("## Größe ändern", "gr%C3%B6%C3%9Fe-%C3%A4ndern"),
        ("## 🚀 Start", "-start"),
        ("## Use\n\n## Use", "use-1"),
        ("Care\n----", "user-content-care"),
        ("<h2>Care plan</h2>", "care-plan"),
        ('<a name="old"></a>', "old"),
        ("## Care {#upkeep}", "upkeep"),
        ("## Care [beta]\n\n## Care", "care-1"),
    ],
)
def test_the_fragments_that_a_forge_makes(page, fragment):
    files = {"README.md": f"[a](b.md#{fragment}) [b](b.md#gone)", "b.md": page}
    assert [fact.state for fact in judged(KIND, files)] == ["holds", "false"]


def test_a_heading_in_a_sample_is_none():
    assert states(KIND, {"a.md": "[a](#setup)\n\n```sh\n# setup\n```\n"}) == {"#setup": "false"}


@pytest.mark.parametrize(
    ("config", "fragment"),
    [
        ("mkdocs.yml", "pot-lid-v12"),
        ("docs/.vitepress/config.ts", "pot-lid-v1-2"),
        ("docs/_config.yml", "pot_lid_v1.2"),
    ],
)
def test_each_publisher_spells_fragments_its_own_way(config, fragment):
    page = {"docs/a.md": f"# Pot & lid v1.2\n\n[a](#{fragment})"}
    assert states(KIND, page) == {f"#{fragment}": "false"}
    assert states(KIND, page | {config: ""}) == {f"#{fragment}": "holds"}


@pytest.mark.parametrize(
    "markup", ["::: kettle.Pot", "{{#include b.md}}", "{% include a.html %}", "{{ table() }}"]
)
def test_a_page_that_its_publisher_adds_to_is_open(markup):
    assert states(KIND, {"a.md": f"[a](#fill)\n\n{markup}\n"}) == {"#fill": "OPEN"}


def test_a_slip_is_proposed():
    (fact,) = judged(KIND, {"a.md": "[a](#descale_it)\n\n# Descale it"})
    assert (fact.state, fact.correction.at, fact.correction.text) == ("false", (5, 15), "descale-it")


def test_a_sphinx_label_may_be_another_manuals_unless_it_was_ours():
    files = {"a.rst": "See :ref:`care` and :ref:`it <upkeep>`.", "b.rst": ".. _care:\n\nCare\n===="}
    assert states(LABELS, files) == {"care": "holds", "upkeep": "PUBLISHER"}
    assert states(LABELS, files, then={"c.rst": ".. _upkeep:\n"})["upkeep"] == "false"


def test_asciidoc_references_name_ids_or_titles():
    page = "[[care]]\n== Care\n\n== Boil It\n\n<<care,a>> <<Boil It>> <<_boil_it>> <<Boil Them>>\n"
    assert list(states(LABELS, {"a.adoc": page}).values()) == ["holds", "holds", "holds", "false"]


def test_a_translation_has_other_headings():
    files = {"docs/a.md": "# Care", "docs/de/a.md": "# Pflege\n\n[a](#care)"}
    assert states(KIND, files) == {"#care": "TRANSLATION"}


def test_an_asciidoc_title_may_have_code_or_follow_a_block_that_is_not_closed():
    page = "<<Using `@Lid` well>> <<care>> <<Boil>>\n\n== Using `@Lid` well\n\n----\n\n[#care]\n== Boil\n"
    assert list(states(LABELS, {"a.adoc": page}).values()) == ["holds"] * 3
