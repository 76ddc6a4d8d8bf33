import pytest

from hibi_engine.index import Shape

from .asking import index_of, told


@pytest.mark.parametrize(
    ("path", "content", "shape", "value"),
    [
        ("a.rb", "LIMIT = 5\n", Shape.NUMBER, "5"),
        ("a.rb", 'LIMIT = "a#{b}"\n', Shape.OTHER, '"a#{b}"'),
        ("a.kt", 'const val LIMIT = "high"\n', Shape.STRING, "high"),
        ("a.c", "const int LIMIT = -5;\n", Shape.NUMBER, "-5"),
        ("a.yaml", "a:\n  LIMIT: high\n", Shape.STRING, "high"),
        ("a.yaml", "LIMIT: 1.2.3\n", Shape.STRING, "1.2.3"),
        ("a.json", '{"LIMIT": null}', Shape.NULL, "null"),
        ("a.toml", "[a]\nLIMIT = [1, 2]\n", Shape.LIST, "[1, 2]"),
        ("a.py", "LIMIT = f'{a}'\n", Shape.OTHER, "f'{a}'"),
        ("a.py", "LIMIT = 'a' + 'b'\n", Shape.OTHER, "'a' + 'b'"),
        ("a.py", "é = 1\nLIMIT = 1e-3\n", Shape.NUMBER, "1e-3"),
        ("a.py", "LIMIT = 1-3\n", Shape.OTHER, "1-3"),
        ("a.rs", 'const LIMIT: &str = r#"a"b"#;\n', Shape.STRING, 'a"b'),
    ],
)
def test_values(path, content, shape, value):
    (entity,) = index_of({path: content}).named("LIMIT")
    assert (entity.definition.value.shape, entity.definition.value.content) == (shape, value)


def test_a_name_is_never_absent_in_a_language_whose_imports_are_not_followed():
    index = index_of({"a.rb": "class A\n  def b; end\nend\n"})
    assert told(index.lookup("a.rb", ("A", "b"))) == "a.rb::A.b"
    assert told(index.lookup("a.rb", ("A", "c"))) == "UNSUPPORTED"


def test_words():
    files = index_of({"a.py": "max_size = 1  # héllo", "b.vue": "probe", "vendor/c.py": "other"}).files
    assert (files.with_word("max_size"), files.with_word("size"), files.with_word("probe")) == (
        ["a.py"],
        [],
        [],
    )
    assert [files.has_word(word) for word in ("héllo", "probe", "other")] == [True, True, False]
    assert (files.containing("max_size = 1"), files.containing("max_size = 2")) == (["a.py"], [])


def test_a_key_may_be_made_of_dots():
    index = index_of({"a.json": '{"..a": 1}'})
    assert [told(index.owner_of(entity)) for entity in index.definitions("a.json")] == ["UNBOUND"]


def test_a_name_may_have_a_sign_in_it():
    index = index_of({"a.js": "const $near = 1, far = 2", "test/b.js": "use($probe)"})
    assert [index.files.has_word(word) for word in ("$near", "$probe", "$far")] == [True, True, False]
    assert [entity.symbol for entity in index.named("$near")] == ["$near"]
