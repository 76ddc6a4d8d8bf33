"""Reformat a whole project, and nothing may gate. Then edit each claim or its surroundings: all must.

python -m tests.bench.formatters REPOSITORY [REVISION]
"""

import argparse
import random
import shlex
import subprocess
import sys
from collections import Counter, defaultdict

from tests.bench import mutations
from tests.bench import replay_oracles as oracles
from tests.bench.replay_trial import choose_units, trial

RUFF = "ruff format -q --isolated"
RUSTFMT = "rustfmt --edition 2021 --config"
JAVA = "clang-format -i"
STYLES = {
    "python": [
        f"{RUFF} --line-length 50 --config 'format.quote-style=\"single\"'",
        f"{RUFF} --line-length 200 --preview --config format.skip-magic-trailing-comma=true",
    ],
    "typescript": [
        "prettier --write --no-config --print-width 40 --no-semi --arrow-parens avoid --trailing-comma none",
        "prettier --write --no-config --print-width 200 --single-quote --quote-props consistent --use-tabs",
    ],
    "rust": [
        f"{RUSTFMT} max_width=50,use_small_heuristics=Default,match_block_trailing_comma=true",
        f"{RUSTFMT} max_width=200,use_small_heuristics=Max,hard_tabs=true,use_field_init_shorthand=true",
    ],
    "go": ["gofmt -w -r (a)->a", "gofmt -w -s"],
    "java": [
        f"{JAVA} --style='{{BasedOnStyle: Google, ColumnLimit: 50}}'",
        f"{JAVA} --style='{{BasedOnStyle: Microsoft, ColumnLimit: 200}}'",
    ],
}
OPERATORS = {
    "+": "-",
    "-": "+",
    "*": "/",
    "==": "!=",
    "!=": "==",
    "===": "!==",
    "!==": "===",
    "&&": "||",
    "||": "&&",
    "<": "<=",
    ">": ">=",
}


def mutation(kind, text):
    if kind == "call":
        return text + "x"
    if kind == "number":
        return str(int(text) + 1) if text.isdigit() and text == str(int(text)) else None
    if kind == "string":
        return (
            f"{text[:-1]}x{text[-1]}" if text[0] == text[-1] and len(text) > 2 and "\\" not in text else None
        )
    return OPERATORS.get(text)


def mutate(root, files, units):
    """Changes a token in each of the units that has one, and returns those units' indexes."""
    by_file, mutated, chance = defaultdict(list), set(), random.Random(0)
    for index, unit in enumerate(units):
        by_file[unit.file].append((unit.last - unit.first, index, unit))
    for path, claimed in by_file.items():
        lines, edited = (root / path).read_bytes().decode().split("\n"), set()
        sites = [
            (line, column, text, new)
            for kind, line, column, text in files[path].sites
            if lines[line - 1].isascii()
            and lines[line - 1].startswith(text, column)
            and (new := mutation(kind, text))
        ]
        for _, index, unit in sorted(claimed):  # the shortest first, whose change is in those around it too
            inside = [site for site in sites if unit.first <= site[0] <= unit.last]
            if inside and not any(site[0] in edited for site in inside):
                line, column, text, new = chance.choice(inside)
                lines[line - 1] = lines[line - 1][:column] + new + lines[line - 1][column + len(text) :]
                edited.add(line)
            if inside:
                mutated.add(index)
        (root / path).write_bytes("\n".join(lines).encode())
    return mutated


def report(label, claims, units, verdicts, must_gate):
    wrong = [index for index in claims if verdicts[claims[index]]["gates"] != must_gate]
    for index in wrong:
        unit, verdict = units[index], verdicts[claims[index]]
        print(
            f"  {unit.file}:{unit.first} {unit.name}: {verdict['code']}",
            *verdict["notes"][:2],
            file=sys.stderr,
        )
    touched = Counter(verdicts[claim]["code"] for claim in claims.values())
    print(f"{len(wrong):4} wrong of {len(claims):5} ({touched['moved']:5} moved)  {label}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository")
    parser.add_argument("revision", nargs="?", default="HEAD")
    parser.add_argument("--most", type=int, default=1500, help="claims of each kind")
    options = parser.parse_args()
    with trial(options.repository, options.revision) as clone:
        language = oracles.language_in(clone.root)
        files = oracles.read(clone.root, language)
        units = choose_units(files, options.most)
        claims = {index: claim for index, claim in enumerate(clone.record(units)) if claim}
        for style in STYLES[language]:
            subprocess.run([*shlex.split(style), *files], cwd=clone.root, capture_output=True, check=False)
            if not clone.git("status", "--porcelain"):
                print(f"nothing changed: {style}")
            report(style, claims, units, clone.verdicts(), must_gate=False)
            clone.git("checkout", "-q", ".")
        for label, edit in mutations.KINDS.items():
            edited = mutations.apply(edit, language, clone.root, files, units)
            if edited:
                parses = oracles.read(clone.root, language)
                sound = {at: claims[at] for at in edited if at in claims and units[at].file in parses}
                report(label, sound, units, clone.verdicts(), must_gate=True)
            clone.git("checkout", "-q", ".")
        mutated = {index: claims[index] for index in mutate(clone.root, files, units) if index in claims}
        report("one token changed", mutated, units, clone.verdicts(), must_gate=True)
        subprocess.run(
            [*shlex.split(STYLES[language][0]), *files], cwd=clone.root, capture_output=True, check=False
        )
        report("one token changed, then reformatted", mutated, units, clone.verdicts(), must_gate=True)


if __name__ == "__main__":
    main()
