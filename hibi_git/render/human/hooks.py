"""The result of `hibi hooks`, for a person."""

from typing import TYPE_CHECKING

from ...console import printable
from ...phrases import count
from .. import Output

if TYPE_CHECKING:
    from ...commands.hooks import HooksResult, PublishResult


def show_hooks(result: "HooksResult", output: Output) -> None:
    for hook in result.hooks:
        kept = "The hook that was there runs first."
        said, about_foreign = {
            "installed": ("Installed {}", kept),
            "updated": ("Updated {}", kept),
            "unchanged": ("Already installed: {}", kept),
            "removed": ("Uninstalled {}", "The hook that was there before is back."),
            "absent": ("Not installed: {}", "The hook that is there is not hibi's, and stays."),
        }[hook.outcome]
        print(printable(said.format(hook.path)))
        if hook.foreign:
            print(f"  {about_foreign}")


def show_publish(result: "PublishResult", output: Output) -> None:
    for line in result.server_said:
        print(printable(f"remote: {line}"))
    if result.pushed:
        print(printable(f"hibi: published {count(result.pushed, 'event')} to {result.remote}."))
