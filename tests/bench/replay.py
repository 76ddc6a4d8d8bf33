"""Record claims at one revision, check them at another, and score the verdicts against an oracle.

python -m tests.bench.replay REPOSITORY OLD NEW
"""

import argparse
import sys
from collections import Counter, defaultdict

from tests.bench import replay_oracles as oracles
from tests.bench.replay_oracles import layout, prose
from tests.bench.replay_trial import choose_units, sample, trial

COLUMNS = (
    "claims",
    "drift",
    "missed",
    "same",
    "moved",
    "false alarm",
    "displaced",
    "of which gate",
    "unscored",
    "refused",
)


class Revision:
    def __init__(self, root, files):
        self.files = files
        self.lines = {path: (root / path).read_text("utf-8-sig").split("\n") for path in files}
        self.homes = defaultdict(lambda: defaultdict(list))  # by name, then by file
        self.owners = defaultdict(set)  # by tokens
        for unit in (unit for file in files.values() for unit in file.units):
            self.homes[unit.name][unit.file].append(unit)
            self.owners[*unit.written].add(unit.name)

    def around(self, unit):
        return layout.surroundings(self.lines[unit.file], unit, self.files[unit.file].units)


def is_displaced(unit, old, later, new):
    """Whether it has other conditions, or more that overrides it. Only a reader can say if that matters."""
    (conditions, overrides), (conditions_now, overrides_now) = old.around(unit), new.around(later)
    return conditions != conditions_now or overrides < overrides_now


def truth(unit, old, new):
    """`same`, `moved`, `displaced`, `drift`, or None where the oracle cannot tell."""
    before, homes = old.homes[unit.name], new.homes[unit.name]
    places = [unit.file] if unit.file in homes else [path for path in homes if path not in before]
    now = [other for path in places for other in homes[path]]
    is_statement = unit.kind == "statement"
    equal = [other for other in now if (unit.written == other.written if is_statement else unit.says(other))]
    if len(equal) == 1 and is_displaced(unit, old, equal[0], new):
        return "displaced"
    if len(equal) == 1 and equal[0].file == unit.file:
        return "same"
    if equal:
        departed = [path for path in before if path not in homes]
        return "moved" if len(equal) == len(departed) == 1 else None
    if not is_statement:
        return "drift"
    # It may have been lifted into another function, or one of its variables may have been renamed.
    owners = new.owners[*unit.written]
    was_lifted = owners - old.owners[*unit.written] or (unit.name in owners and homes.keys() - before.keys())
    return None if was_lifted or any(unit.numbered == other.numbered for other in now) else "drift"


def read_pages(root):
    return {
        path: prose.read(root, path)
        for path in oracles.tracked(root, prose.ENDINGS)
        if not path.startswith("hibi-")
    }


def replay(repository, first, second, most):
    with trial(repository, first) as clone:
        language = oracles.language_in(clone.root)
        files, pages = oracles.read(clone.root, language), read_pages(clone.root)
        old, units = Revision(clone.root, files), choose_units(files, most)
        sentences = sample(
            [
                one
                for path, page in pages.items()
                if not path.endswith(".txt")
                for one in prose.claimable(page)
            ],
            most,
        )
        claims = clone.record(units, sentences)
        clone.replace_files(second)
        verdicts = clone.verdicts()
        later, later_pages = oracles.read(clone.root, language), read_pages(clone.root)
        unparsed = set(oracles.tracked(clone.root, oracles.ENDINGS[language])) - later.keys()
        new = Revision(clone.root, later)
    truths = [None if unit.file in unparsed else truth(unit, old, new) for unit in units]
    truths += [prose.truth(sentence, pages, later_pages) for sentence in sentences]
    labels = [
        ("statements" if u.kind == "statement" else "definitions", f"{u.file}:{u.first} {u.name}")
        for u in units
    ]
    labels += [("sentences", f"{one.file} {one.written!r}") for one in sentences]
    return score(labels, truths, [claim and verdicts[claim] for claim in claims])


def score(labels, truths, verdicts):
    table = defaultdict(Counter)
    for (row, label), expected, verdict in zip(labels, truths, verdicts, strict=True):
        table[row].update(["claims", (expected or "unscored") if verdict else "refused"])
        if verdict and expected and verdict["gates"] != (expected == "drift"):
            fault = {"drift": "missed", "displaced": "of which gate"}.get(expected, "false alarm")
            table[row][fault] += 1
            state, where = verdict["code"], verdict["locations"]["code"][0]
            if row == "sentences":
                state, where = verdict["doc"], verdict["locations"]["doc"]
            print(
                f"{fault}: {label} ({expected}): {state} at {where['file']}:{where.get('line')}",
                *verdict["notes"][:2],
                file=sys.stderr,
            )
    return table


def show(table):
    print(f"{'':12}", *(f"{column:>13}" for column in COLUMNS))
    for row, counts in table.items():
        print(f"{row:12}", *(f"{counts[column]:13}" for column in COLUMNS))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("repository", "old", "new"):
        parser.add_argument(name)
    parser.add_argument("--most", type=int, default=1500, help="claims of each kind")
    options = parser.parse_args()
    show(replay(options.repository, options.old, options.new, options.most))


if __name__ == "__main__":
    main()
