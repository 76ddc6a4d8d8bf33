"""A model's history, repeated in a real repository: commits by git's library, events by hibi's commands."""

import dataclasses

import pygit2

from tests.standing.histories import CODE, History

START = 1_700_000_000
NAMES = {"a": "ATTEMPTS", "b": "BACKOFF_SECONDS", "c": "CONNECTION_LIMIT"}
SPANS = {name: span for span, name in NAMES.items()}
SENTENCE = "The client makes {} attempts to reach the server before it finally gives up."
SENTENCE_LINE = 43


def path(span, commit):
    folder = f"folder{commit.file(span)[1]}"
    return f"{folder}/guide.md" if span == "doc" else f"{folder}/module_{span}.py"


def content(span, commit):
    """Large enough that a match is carried past an edit elsewhere in the file."""
    value, _, rest = commit.file(span)
    if span == "doc":
        parts = [f"Part {n} explains topic{n} with example{n} and figure{n} at length." for n in range(40)]
        own = SENTENCE.format(value) if isinstance(value, int) else value and f"Zebras roam {value} plains."
        return "\n\n".join([f"# Edition {rest}", *parts[:20], *filter(None, [own]), *parts[20:]]) + "\n"
    parts = [f"def {span}_step{n}({span}{n}):\n    return {span}_call{n}({span}{n})\n" for n in range(50)]
    own = [] if value is None else [f"{NAMES[span]} = {value}\n"]
    return "\n\n".join([f"edition_{span} = 'e{rest}'\n", *parts[:25], *own, *parts[25:]])


class Repeated(History):
    may_record_twice = False  # two records with different sides are two claims

    def __init__(self, seed, repo):
        super().__init__(seed)
        self.repo, self.git, self.claim = repo, pygit2.Repository(repo.path), None
        self.ids = {}  # of each commit, and of the notes commit that each event was written in

    def commit(self, spans, parents=(), files=None):
        commit, index = super().commit(spans, parents, files), pygit2.Index()
        for span in ("doc", *CODE):
            blob = self.git.create_blob(content(span, commit).encode())
            index.add(pygit2.IndexEntry(path(span, commit), blob, pygit2.enums.FileMode.BLOB))
        by = pygit2.Signature("Dev", "dev@example.com", START + 60 * commit.time, 0)
        parents, message = [self.ids[parent] for parent in parents], f"c{len(self.commits) - 1}"
        self.ids[commit] = str(
            self.git.create_commit(None, by, by, message, index.write_tree(self.git), parents)
        )
        return commit

    def can_write(self, tip, base):
        """An event made after a move does not match where the base had the file. The model has no paths."""
        return all(path(span, tip) == path(span, base) for span in ("doc", *CODE))

    def attest(self, known, tip, base, demands):
        event = super().attest(known, tip, base, demands)
        flags = ["--doc", path("doc", tip), "--doc-line", SENTENCE_LINE, "--force"]
        flags += [f"--code={path(span, tip)}::{NAMES[span]}" for span in CODE if span in demands]
        flags += ["--enforcement", "enforced" if "enforced" in demands else "suggested"]
        flags += ["--ttl", "2999-01-01" if "ttl" in demands else ""]
        command = ["reanchor", self.claim, "--everywhere"] if known else ["record"]
        return self._write(event, known, tip, *command, *flags)

    def retire(self, known, tip, base):
        return self._write(super().retire(known, tip, base), known, tip, "retire", self.claim, "--everywhere")

    def share(self, events):
        """Make the clone's ledger that of these events."""
        for name in self.git.references:
            if name.startswith(("refs/notes/", "refs/hibi/")):
                self.git.references.delete(name)
        for event in events:
            self.git.references.create(f"refs/hibi/remotes/{event.rank}/hibi", self.ids[event])

    def _write(self, event, known, tip, *arguments):
        self.share(known)
        self.git.references.create("refs/heads/main", self.ids[event.base], force=True)
        self.repo.world.clock = START + 60 * (event.time - 1)
        (result,) = self.repo.hibi(*arguments, "--at", self.ids[tip])["results"]
        self.claim = result["claimId"]
        self.events[-1] = event = dataclasses.replace(event, rank=result["eventId"])
        self.ids[event] = str(self.git.references["refs/notes/hibi"].target)
        return event
