"""The stretch of history that a report covers, and the commits that stand for it."""

import re
import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from hibi_engine.errors import HibiError

from ..git import Repository, history
from ..git.history import Commits

By = Literal["commit", "tag", "week", "month"]
DAY = 86_400
UNITS = {"hour": DAY // 24, "day": DAY, "week": 7 * DAY, "month": 30 * DAY, "year": 365 * DAY}
FEW_COMMITS = 60
FEW_WEEKS, MANY_WEEKS = 12, 150
LONGEST_SECONDS = 100 * UNITS["year"]  # dates that lie further apart are mistakes


class Sample(NamedTuple):
    commit: str
    label: str
    time: int


class Window:
    def __init__(self, repo: Repository, typed: str | None, since: str | None, first_parent: bool) -> None:
        self.repo, self.first_parent = repo, first_parent
        start, dots, end = (typed or "").rpartition("..")
        if start.endswith(".") or ".." in start:
            raise HibiError(f"{typed} is not a range", "Write it as A..B, A.. or B.")
        if not typed and not repo.head:
            raise HibiError("this branch has no commits yet", "Commit first, or name a range.")
        self.tip = repo.resolve(end or "HEAD")
        self.is_current = self.tip == repo.head and end in ("", "HEAD")
        self.commits = history.commits(repo, [self.tip])
        self.line = first_parents(self.commits, self.tip)
        after = history.commits(repo, [self.tip], [repo.resolve(start or "HEAD")]) if dots else self.commits
        earliest = 0 if since is None else parse_date(since)
        self.inside = {commit for commit, (when, _) in after.items() if when >= earliest}
        if not self.inside:
            where = " ".join([typed or "HEAD", *([f"since {since}"] if since else [])])
            raise HibiError(f"there are no commits in {where}", "Widen the range. In A..B, A is the older.")
        self.inside.add(self.tip)

    def natural_step(self, first: str) -> By:
        """What gives a readable chart from that commit on."""
        times = [when for c, when in self.line.items() if c in self.inside and when >= self.line[first]]
        weeks = (times[-1] - times[0]) / UNITS["week"]
        if len(times) <= FEW_COMMITS or weeks < FEW_WEEKS:
            return "commit"
        return "week" if weeks < MANY_WEEKS else "month"

    def samples(self, by: By) -> list[Sample]:
        if by in ("week", "month"):
            return list(self._periods(by))
        wanted = self.line if self.first_parent else self.commits
        commits = [(commit, self.commits[commit][0]) for commit in wanted if commit in self.inside]
        if by == "commit":
            return [Sample(commit, commit[:10], when) for commit, when in commits]
        tags = defaultdict(list)
        for ref in sorted(self.repo.refs("refs/tags/")):
            tags[self.repo.peel(ref)].append(ref.removeprefix("refs/tags/"))
        if tagged := [Sample(commit, tags[commit][0], when) for commit, when in commits if commit in tags]:
            return tagged
        raise HibiError("no commit in the range has a tag", "Use --by commit, or run `git fetch --tags`.")

    def _periods(self, by: By) -> Iterator[Sample]:
        """The line's last commit at the end of each week or month, in UTC."""
        line = [(commit, when) for commit, when in self.line.items() if commit in self.inside]
        last = min(line[-1][1], 2**37)
        day = datetime.fromtimestamp(max(min(line[0][1], last), last - LONGEST_SECONDS), UTC)
        day = day.replace(hour=0, minute=0, second=0)
        start = day - timedelta(day.weekday()) if by == "week" else day.replace(day=1)
        at = 0
        while start.timestamp() <= last:
            end = start + timedelta(7) if by == "week" else (start + timedelta(31)).replace(day=1)
            while at + 1 < len(line) and min(line[at + 1][1], last) < end.timestamp():
                at += 1
            label = start.strftime("%G-W%V" if by == "week" else "%Y-%m")
            yield Sample(line[at][0], label, min(last, int(end.timestamp()) - 1))
            start = end


def first_parents(commits: Commits, tip: str) -> dict[str, int]:
    """The line that readers saw, oldest first, with times that never run backwards."""
    line, latest = {}, commits[tip][0]
    while tip:
        when, parents = commits[tip]
        line[tip] = latest = min(when, latest)
        tip = next(iter(parents), "")
    return dict(reversed(line.items()))


def parse_date(typed: str) -> float:
    """Git's own parser is no use here: it takes what it cannot read to mean now."""
    if ago := re.fullmatch(r"([0-9]{1,6})[ .]?(hour|day|week|month|year)s?([ .]ago)?", typed.strip().lower()):
        return time.time() - int(ago[1]) * UNITS[ago[2]]
    try:
        moment = datetime.fromisoformat(typed.strip())
        return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    except (ValueError, OverflowError):
        raise HibiError(f"{typed} is not a date", "Write it as YYYY-MM-DD, or as '6 months ago'.") from None
