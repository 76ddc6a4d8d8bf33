"""`hibi allow`: give consent to start the repository's resolvers, or take it back."""

from typing import Literal

from hibi_engine.errors import HibiError

from .. import config
from ..plugins import consent
from ..plugins.sources import Sources
from ..results import Data, Result
from ..workspace import Workspace


class Program(Data):
    name: str
    command: list[str]
    override: bool  # whether its verdict may replace hibi's own
    files: list[str]  # consent lapses when one of these changes


class AllowResult(Result, kw_only=True):
    action: Literal["allow"] = "allow"
    outcome: Literal["allowed", "unchanged", "revoked"]
    dry_run: bool
    programs: list[Program]
    changed: list[str]  # since consent was last given


def allow(workspace: Workspace, dry_run: bool) -> AllowResult:
    root = workspace.repo.root
    if not root or not (entries := config.resolvers(root)):
        hint = f"Resolvers are listed in the working tree's {config.RESOLVERS}."
        raise HibiError("there is no resolver to allow", hint)
    sources = Sources(workspace, root)
    before = consent.status(workspace, sources)
    if not dry_run:
        consent.give(workspace, consent.subject(entries, sources))
    return AllowResult(
        outcome="allowed" if before.is_lacking else "unchanged",
        dry_run=dry_run,
        programs=[
            Program(one.name, [one.command, *one.args], one.override, list(sources.contents(one)))
            for one in entries
        ],
        changed=list(before.changed),
    )


def revoke(workspace: Workspace, dry_run: bool) -> AllowResult:
    if not dry_run:
        consent.take_back(workspace)
    return AllowResult(outcome="revoked", dry_run=dry_run, programs=[], changed=[])
