"""Time `record` and `check` on 100 claims in files of awkward sizes."""

import json
import tempfile
from pathlib import Path

from tests.bench.harness import HIBI, drop_cache, git, hibi, measure

CLAIMS = 100


def document(sentences):
    return "".join(
        f"Step {n} keeps the items that are larger than {n % 97}, in order.\n" + "\n" * (n % 4 == 3)
        for n in range(sentences)
    )


def python(functions):
    body = "    kept = [item for item in items if item.size > limit]\n    return sorted(kept)\n\n\n"
    return "".join(f"def step_{n}(items, limit={n % 97}):\n{body}" for n in range(functions))


def minified(functions):
    return "".join(
        f"function step_{n}(a,b={n % 97}){{return a.filter(c=>c.size>b)}}" for n in range(functions)
    )


CASES = {
    "a 5 MB document": (85_000, "steps.py", python, CLAIMS),
    "a source file of 20,000 lines": (CLAIMS, "steps.py", python, 4_000),
    "a minified file of 1 MB": (CLAIMS, "steps.js", minified, 17_000),
}


def costs(folder, sentences, name, source, functions):
    def commit(doc, code):
        (folder / "guide.md").write_text(doc)
        (folder / name).write_text(code)
        git(folder, "add", "guide.md", name)
        git(folder, "commit", "-q", "-m", "Work")

    git(folder, "init", "-q")
    commit(doc := document(sentences), code := source(functions))
    places = [(n * sentences // CLAIMS, n * functions // CLAIMS) for n in range(CLAIMS)]
    batch = [
        {"doc": "guide.md", "docQuote": f"Step {s} keeps", "code": f"{name}::step_{f}"} for s, f in places
    ]
    (folder / "batch.json").write_text(json.dumps(batch))
    yield "record", measure(folder, HIBI, "record", "--from-file", "batch.json", runs=1)
    commit("# Steps\n\n" + doc.replace("than 5", "than 6"), "\n" + code.replace("=3", "=4"))
    yield "check after an edit", measure(folder, HIBI, "check", before=lambda: drop_cache(folder), runs=3)
    assert 0 < hibi(folder, "check")["summary"]["gating"] < CLAIMS / 2


if __name__ == "__main__":
    for title, case in CASES.items():
        with tempfile.TemporaryDirectory() as scratch:
            for work, cost in costs(Path(scratch), *case):
                print(f"{title:32} {work:22} {cost}", flush=True)
