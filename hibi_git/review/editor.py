"""Opening a file at a line in the user's editor."""

import os
import shlex
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from hibi_engine.errors import HibiError

from ..git import Repository
from ..git.settings import program_for

# An editor that is not here gets the file alone, because it might take `+12` for another.
AT_LINE = {
    **dict.fromkeys(("vi", "vim", "nvim", "nano", "emacs", "emacsclient", "micro", "kak"), "+{line} {file}"),
    **dict.fromkeys(("code", "codium", "cursor"), "--goto {file}:{line}"),
    **dict.fromkeys(("subl", "hx", "zed"), "{file}:{line}"),
}
HINT = "Set EDITOR to a command that waits until the file is closed, such as `nano` or `code --wait`."


def edit(repo: Repository, file: Path, line: int) -> None:
    chosen = os.environ.get("VISUAL") or os.environ.get("EDITOR") or program_for(repo, "GIT_EDITOR")
    try:
        name, *options = (
            word.strip('"') if os.name == "nt" else word
            for word in shlex.split(chosen, posix=os.name != "nt")
        )
    except ValueError:
        raise HibiError(f"the editor {chosen} is not a command", HINT) from None
    if not (program := shutil.which(os.path.expanduser(name))):
        raise HibiError(f"the editor {name} was not found", HINT)
    form = AT_LINE.get(Path(os.path.realpath(program)).stem) or AT_LINE.get(Path(name).stem, "{file}")
    place = [word.format(file=file, line=line) for word in form.split()]
    try:
        process = subprocess.Popen([program, *options, *place])
    except OSError as error:
        raise HibiError(f"the editor {name} cannot be run: {error.strerror}", HINT) from None
    while (status := process.poll()) is None:
        with suppress(KeyboardInterrupt):  # Ctrl-C is the editor's while it runs
            process.wait()
    if status:
        raise HibiError(f"the editor {name} ended with status {status}", "Nothing was attested.")
