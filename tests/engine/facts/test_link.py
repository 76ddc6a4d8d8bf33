import pytest

from hibi_engine.facts.kinds.link import KIND
from hibi_engine.facts.kinds.link_reference import KIND as REFERENCES
from tests.engine.facts.judged import judged, states

MKDOCS = {"mkdocs.yml": "site_name: Kettle\n", "docs/index.md": "# Home\n", "docs/use/care.md": "# Care\n"}


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("README.md", "See [care](docs/{}.md) and more."),
        ("README.md", "See [care][c].\n\n[c]: ./docs/{}.md#top"),
        ("README.md", '<a href="docs/{}.md?plain=1">care</a>'),
        ("README.md", "![care](/docs/{}.md)"),
        ("docs/a.md", "{{{{#include {}.md:2:5}}}}"),
        ("docs/a.md", "```rust\n{{{{#include {}.md}}}}\n```"),
        ("docs/a.md", '--8<-- "docs/{}.md"'),
        ("docs/a.md", "```{{include}} {}.md\n```"),
        ("docs/a.rst", "See `care <{}.md>`_."),
        ("docs/a.rst", ".. literalinclude:: {}.md\n   :lines: 1"),
        ("docs/a.rst", ".. image:: {}.md"),
        ("docs/a.adoc", "include::{}.md[]"),
        ("docs/a.adoc", "See link:{}.md[care]."),
    ],
)
def test_every_form_of_link_is_judged(page, text):
    (good,) = judged(KIND, {page: text.format("care"), "docs/care.md": ""})
    (bad,) = judged(KIND, {page: text.format("gone"), "docs/care.md": ""})
    assert good.state != "false" and bad.state == "false"
    assert "gone.md" in text.format("gone")[slice(*bad.at)]


@pytest.mark.parametrize(
    "target",
    [
        "https://a.example/x.md",
        "mailto:a@b.example",
        "//cdn.example/a.js",
        "{{ site.url }}/a.md",
        "crate::Pot",
    ],
)
def test_other_hosts_and_templates_are_no_facts(target):
    assert judged(KIND, {"README.md": f"See [it]({target}). Write `[a](gone.md)`."}) == []


def test_case_and_escapes_count_as_on_a_forge():
    files = {"README.md": "[a](my%20pot.md) [b](Care.md) [c](../../issues)", "my pot.md": "", "care.md": ""}
    assert states(KIND, files) == {"my pot.md": "holds", "Care.md": "false", "../../issues": "PUBLISHER"}


def test_what_git_ignores_may_be_built():
    files = {
        "README.md": "[a](api/index.md) [b](x.log) [c](keep.log)",
        ".gitignore": "/api/\n*.log\n!keep.log\n",
    }
    assert states(KIND, files) == {"api/index.md": "BUILT", "x.log": "BUILT", "keep.log": "false"}


@pytest.mark.parametrize("target", ["care.md", "care", "../care/", "care.html", "/use/care/", "/v2/use/care"])
def test_a_site_serves_a_page_at_many_addresses(target):
    assert states(KIND, MKDOCS | {"docs/use/boil.md": f"[care]({target})"}) == {target: "holds"}


def test_a_missing_address_on_a_site_is_false_unless_something_else_may_serve_it():
    page = {
        "docs/use/boil.md": "[x](care.md) [y](../index.md) [z](boil.md)"
        " [a](/use/gone/) [b](/api/Pot/) [c](/use/old/) [d](/use/named/)"
    }
    other = {"docs/_redirects": "/use/old /use/care\n", "docs/b.md": "---\nslug: named\n---\n"}
    assert states(KIND, MKDOCS | page | other) == {
        **dict.fromkeys(("care.md", "../index.md", "boil.md"), "holds"),
        "/use/gone/": "false",
        "/api/Pot/": "PUBLISHER",
        "/use/old/": "PUBLISHER",
        "/use/named/": "PUBLISHER",
    }


def test_sphinx_pages_are_named_without_their_ending():
    page = ".. toctree::\n\n   care\n   Gone <gone>\n\nSee :doc:`/care` and :doc:`lost`.\n"
    files = {"docs/conf.py": "extensions = []", "docs/index.rst": page, "docs/care.rst": ""}
    assert states(KIND, files) == {"care": "holds", "/care": "holds", "gone": "false", "lost": "false"}


def test_an_included_page_may_link_from_its_host():
    files = {"docs/a.md": "{{#include parts/b.md}}", "docs/parts/b.md": "[c](c.md)", "docs/c.md": ""}
    assert states(KIND, files)["c.md"] == "PUBLISHER"


def test_a_full_address_of_our_own_file_is_false_once_the_file_has_gone():
    page = "[a](https://github.com/acme/pot/blob/main/a.go) [b](https://github.com/other/x/blob/main/b.go)"
    files = {"README.md": page, "go.mod": "module github.com/acme/pot\n"}
    assert states(KIND, files) == {"/a.go": "PUBLISHER"}
    assert states(KIND, files, then={"a.go": "", "b.go": ""}) == {"/a.go": "false"}


def test_the_one_file_of_that_name_is_proposed():
    (fact,) = judged(KIND, {"docs/a.md": "[c](care.md#top)", "guide/care.md": ""})
    assert (fact.correction.at, fact.correction.text, fact.correction.is_certain) == (
        (4, 11),
        "../guide/care.md",
        False,
    )


def test_a_reference_needs_its_definition():
    page = "See [care][Care], [it][upkeep], `[a][b]` and rows[10][2].\n\n[x]: a.md\n[care]:\n  b.md\n"
    assert states(REFERENCES, {"README.md": page}) == {"Care": "holds", "upkeep": "false"}
    assert states(REFERENCES, MKDOCS | {"docs/a.md": page})["upkeep"] == "PUBLISHER"


def test_a_page_of_a_site_whose_links_all_fail_came_from_elsewhere():
    files = MKDOCS | {"docs/theme.md": "![a](dark.png) [b](LICENSE.md)"}
    assert set(states(KIND, files).values()) == {"PUBLISHER"}
    assert states(KIND, files, then={"docs/dark.png": ""})["dark.png"] == "false"


def test_markdown_under_sphinx_may_link_to_labels_and_objects():
    page = "[a](b.md) [b](how-frozen) [c](kettle.Pot) [d](c.md) [e](gone.md) [f](index.md)"
    files = {"docs/conf.py": "extensions = []", "docs/index.md": page, "docs/b.md": "", "docs/c.md": ""}
    assert [name for name, state in states(KIND, files).items() if state == "false"] == ["gone.md"]


def test_an_address_without_its_scheme_is_false_anywhere():
    assert states(KIND, MKDOCS | {"docs/a.md": "[a](example.com/pot)"}) == {"example.com/pot": "false"}


def test_asciidoc_keeps_images_in_a_folder_of_their_own():
    files = {"a.adoc": ":imagesdir: images\n\nimage:pot.svg[] image:gone.svg[]", "images/pot.svg": ""}
    assert states(KIND, files) == {"pot.svg": "PUBLISHER", "gone.svg": "false"}


@pytest.mark.parametrize("use", ["[it][Care]", "[care][]", "[care]", "![it][care]", "[![a](b.png)][care]"])
def test_only_a_definition_that_is_used_is_a_link(use):
    page = f"See {use}.\n\n[care]: care.md\n[idle]: idle.md\n"
    found = states(KIND, {"README.md": page, "b.png": ""})
    assert found["care.md"] == "false" and "idle.md" not in found
