import json

import pytest

DOC = "# Oven 🔥🥖\n\nThe oven heats to 220 degrees.\n\nIt rests for 10 minutes.\n"
CODE = '"""An oven 🔥."""\n\nHEAT = 220\nREST = 10\n'
HEAT, REST = "asrt_" + "1" * 16, "asrt_" + "2" * 16
PROPOSITION, DOCUMENT = "prop_" + "a" * 16, "doc_" + "b" * 16


def bundle(file, content, exact, context=48):
    """As the original makes one: it counts, and cuts, by UTF-16 units."""
    units, quoted = content.encode("utf-16-le"), exact.encode("utf-16-le")
    start = units.index(quoted)
    end = start + len(quoted)
    around = (units[max(0, start - 2 * context) : start], units[end : end + 2 * context])
    prefix, suffix = (part.decode("utf-16-le", "surrogatepass") for part in around)
    quote = {"kind": "text-quote", "exact": exact, "prefix": prefix, "suffix": suffix}
    return {
        "file": file,
        "selectors": [quote, {"kind": "text-position", "start": start // 2, "end": end // 2}],
    }


def claim(id, sentence, code, doc=DOC, source=CODE, context=48, **fields):
    anchor = {"doc": bundle("README.md", doc, sentence, context), "code": [bundle("oven.py", source, code)]}
    ids = {"id": id, "propositionId": PROPOSITION, "documentId": DOCUMENT}
    return ids | {"anchor": anchor, "owner": "bakers", "ref": "review", "enforcement": "enforced"} | fields


def heat(**fields):
    return claim(HEAT, "The oven heats to 220 degrees.", "HEAT = 220", **fields)


def store(*claims, version="v2", documents=(), folder=".claims"):
    records = {
        "config": {"version": version, "nonce": "0123abcd"},
        f"propositions/{PROPOSITION}": {"id": PROPOSITION}
        | ({"authoredTrust": "verified"} if version == "v2" else {}),
        **{f"documents/{one['id']}": one for one in documents},
        **{f"claims/{one['id']}": one for one in claims},
    }
    return {f"{folder}/{name}.json": json.dumps(record) for name, record in records.items()}


@pytest.fixture
def oven(world):
    repo = world.init("oven")
    repo.commit({"README.md": DOC, "oven.py": CODE})
    return repo


def test_everything_that_the_author_said_is_kept_and_a_second_import_changes_nothing(oven):
    verifiers = [{"kind": "command", "ref": "true"}]
    oven.commit(store(heat(ttl="2999-01-01", verifiers=verifiers)))
    assert oven.hibi("import")["imported"] == 1
    verdict = oven.verdict()
    assert [verdict[key] for key in ("assertionId", "propositionId", "documentId")] == [
        HEAT,
        PROPOSITION,
        DOCUMENT,
    ]
    assert (verdict["trust"], verdict["code"], verdict["behavior"]) == ("verified", "unchanged", "unverified")
    shown = json.dumps(oven.hibi("show", HEAT))
    assert all(part in shown for part in ("bakers", "2999-01-01", '"true"'))
    ledger = oven.git("rev-parse", "refs/notes/hibi")
    assert oven.hibi("import")["unchanged"] == 1
    assert (oven.git("rev-parse", "refs/notes/hibi"), oven.git("status", "--porcelain")) == (ledger, "")


@pytest.mark.parametrize(
    ("files", "state"),
    [
        ({"oven.py": CODE.replace("220", "250")}, "gates"),
        ({"oven.py": CODE.replace("220", "2200")}, "gates"),
        ({"oven.py": CODE.replace("220", "220 + 30")}, "gates"),
        ({"README.md": DOC.replace("heats", "never heats")}, "gates"),
        ({"oven.py": None}, "gates"),
        ({"oven.py": None, "old/oven.py": CODE.replace("220", "250")}, "gates"),
        ({"oven.py": "import time\n" + CODE.replace("HEAT = ", "HEAT=")}, "holds"),
        ({"README.md": DOC.replace("\n", "\r\n").replace("heats ", "heats\r\n")}, "holds"),
    ],
)
@pytest.mark.parametrize("names_its_commit", [False, True])
def test_the_stored_quote_stays_the_baseline(oven, files, state, names_its_commit):
    ref = oven.git("rev-parse", "HEAD") if names_its_commit else "review"
    oven.commit(files | store(heat(ref=ref)))
    assert oven.hibi("import")["drifted"] == [HEAT] * (state == "gates")
    assert oven.state() == state


def test_a_drifted_claim_is_mended_like_any_other(oven):
    oven.commit({"oven.py": CODE.replace("220", "250")} | store(heat()))
    oven.hibi("import")
    oven.commit({"README.md": DOC.replace("220", "250")})
    oven.hibi("reanchor", HEAT)
    assert oven.state() == "holds"


def test_retired_and_suggested_claims_and_lifecycles(oven):
    old = {"id": DOCUMENT, "path": "README.md", "lifecycle": "superseded", "pristine": True}
    new = {"id": "doc_" + "c" * 16, "path": "NEW.md"}
    old["edges"] = [{"type": "superseded-by", "source": new["id"]}]
    rest = claim(REST, "It rests for 10 minutes.", "REST = 10", enforcement="suggested")
    files = {"NEW.md": "New.\n", "oven.py": CODE.replace("0\n", "5\n")}
    oven.commit(files | store(heat(enforcement="retired"), rest, documents=[old, new]))
    assert oven.hibi("import")["pristine"] == ["README.md"]
    result = oven.hibi("check")
    assert (result["summary"]["retired"], result["summary"]["warning"]) == (1, 1)
    assert result["documents"] == [
        {"id": DOCUMENT, "path": "README.md", "lifecycle": "superseded", "successor": "NEW.md"}
    ]


def test_version_3(oven):
    third = heat(verified=True)
    third["anchor"]["code"].append({"file": "*.py", "selectors": [{"kind": "coarse", "pattern": "*.py"}]})
    oven.commit(store(third, version="v3"))
    assert oven.hibi("import")["storeVersion"] == "v3"
    verdict = oven.verdict()
    assert (verdict["trust"], [side["file"] for side in verdict["locations"]["code"]]) == (
        "verified",
        ["oven.py", "*.py"],
    )


def test_context_that_was_cut_inside_an_emoji(oven):
    cut = heat(context=3)
    assert cut["anchor"]["doc"]["selectors"][0]["prefix"] == "\udd56\n\n"
    oven.commit(store(cut))
    oven.hibi("import")
    assert oven.state() == "holds"


def test_a_store_in_a_subfolder_describes_the_files_beside_it(oven):
    oven.commit({"sub/README.md": DOC, "sub/oven.py": CODE} | store(heat(), folder="sub/.claims"))
    oven.hibi("import", "sub")
    assert oven.verdict()["locations"]["doc"]["file"] == "sub/README.md"


def outside():
    bad = heat()
    bad["anchor"]["code"][0]["file"] = "../secret.py"
    return bad


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({}, "is not a claims store"),
        (store(heat(), version="v1"), "v1 store"),
        (store(heat()) | {".claims/claims/x.json": "{"}, "x.json is not valid JSON"),
        (store(heat(enforcement="maybe")), f"{HEAT}.json has the wrong shape"),
        (store(heat(ttl="soon")), f"cannot import {HEAT}: the TTL"),
        (store(outside()), "outside the repository"),
    ],
)
def test_a_bad_store_imports_nothing(oven, files, said):
    oven.write(files)
    assert said in oven.error("import")


def test_the_commit_that_broke_it_is_found_if_the_store_names_one_where_it_held(oven):
    ref = oven.git("rev-parse", "HEAD")
    broke = oven.commit({"oven.py": CODE.replace("220", "250")})
    oven.commit(store(heat(ref=ref)))
    oven.hibi("import")
    assert oven.verdict()["brokenBy"] == broke
