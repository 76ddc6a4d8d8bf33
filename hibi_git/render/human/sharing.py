"""init, sync, import and doctor."""

import shlex
from typing import TYPE_CHECKING

from ...store import refs
from .. import Output
from ..terminal import Terminal, count

if TYPE_CHECKING:
    from ...commands.doctor import DoctorResult
    from ...commands.importing import ImportResult
    from ...commands.init import InitResult
    from ...commands.sync import SyncResult


def show_init(result: "InitResult", output: Output) -> None:
    screen, claims = Terminal(output), count(result.claims, "claim")
    said = {
        "created": f"Started a ledger in {result.ref}.",
        "fetched": f"Fetched the ledger of {result.remote}: {claims}.",
        "present": f"The ledger is set up: {claims}.",
    }
    screen.line(screen.sign("clean"), " ", said[result.outcome])
    if output.hints and not result.claims:
        screen.line(("  To find sentences worth anchoring: ", "dim"), ("hibi scan", "cyan"))
    if output.hints and result.remote:
        screen.line(
            ("  To have `git push` publish your claims: ", "dim"), ("hibi hooks install pre-push", "cyan")
        )


def show_sync(result: "SyncResult", output: Output) -> None:
    screen = Terminal(output)
    adopted = f", adopted {result.adopted:,} from the fork" if result.adopted else ""
    screen.line(
        screen.sign("clean"),
        f" {result.remote}: fetched {count(result.fetched, 'event')}, pushed {result.pushed:,}{adopted}.",
    )
    if result.kept_back:
        screen.line(f"  Kept back {count(result.kept_back, 'event')} about text that is not committed yet.")
    if result.rewound:
        healed = (
            f"Restored {count(result.restored, 'event')}." if result.restored else "`hibi sync` restores it."
        )
        screen.line(screen.sign("warning"), f" The remote's ledger had been rewound. {healed}")
    if result.purge_pending:
        screen.line(screen.sign("warning"), " The remote still holds an event that was purged. To remove it:")
        screen.line(
            "  ", ("$ ", "dim"), (f"git push --force -- {shlex.quote(result.remote)} {refs.NOTES}", "cyan")
        )


def show_import(result: "ImportResult", output: Output) -> None:
    screen = Terminal(output)
    screen.line(
        screen.sign("clean"),
        f" Imported {count(result.imported, 'claim')} from a {result.store_version} store",
        f"; {result.unchanged:,} here already." if result.unchanged else ".",
    )
    if result.drifted:
        screen.line(
            screen.sign("warning"),
            f" {count(len(result.drifted), 'claim')} had drifted. To see how: ",
            ("hibi check", "cyan"),
        )
    if result.pristine:
        paths = ", ".join(result.pristine)
        screen.line(f"  To keep banners out of {paths}, list them under `pristine` in .claims/config.json.")
    if result.dry_run:
        screen.line(("Dry run: nothing was written.", "yellow"))


def show_doctor(result: "DoctorResult", output: Output) -> None:
    screen = Terminal(output)
    for one in result.checks:
        level = {"ok": "clean", "repaired": "clean", "warning": "warning", "error": "gating"}[one.status]
        screen.line(
            screen.sign(level),
            " ",
            (one.name, "bold"),
            f": {one.message}",
            (" (repaired)" * (one.status == "repaired"), "green"),
        )
        if one.command and one.status != "repaired" and output.hints:
            screen.line("    ", ("$ ", "dim"), (one.command, "cyan"))
