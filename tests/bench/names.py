"""Check the resolver against code that compiles: no name that a project imports may be absent.

python -m tests.bench.names REPO...
"""

import sys
import time
from collections import Counter
from pathlib import Path

from hibi_engine.index import State
from hibi_engine.languages import family
from hibi_git.index import Indexes
from hibi_git.workspace import Workspace


def report(folder):
    """Print how the imports of the product's files resolve, and return how many are absent."""
    workspace, start = Workspace(folder), time.process_time()
    index = Indexes(workspace.snapshots).of(workspace.snapshot("HEAD"))
    index.files.preload(index.files.product)
    counts = Counter()
    for path in index.files.product:
        for one in index.files.outline(path).imports:
            if one.module:
                answer = index.imported(family(path), one.module, one.names, path)
            else:
                answer = index.lookup(path, one.names, one.scope)
            counts[answer.reason.name.lower() if answer.reason else answer.state.value] += 1
            if answer.state == State.ABSENT:
                print(f"{path}:{one.line}: {answer.name} is absent")
    print(folder.name, dict(counts.most_common()), f"{time.process_time() - start:.1f} s")
    return counts["absent"]


if __name__ == "__main__":
    sys.exit(1 if sum(report(Path(folder)) for folder in sys.argv[1:]) else 0)
