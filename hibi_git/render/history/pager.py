"""Paging, with the pager that git would use."""

import os
import signal
import subprocess
import sys

NOT_FOUND = (126, 127, 9009)  # what sh, or cmd.exe, exits with when it cannot start the program


def page(text: str, command: str) -> None:
    if command in ("", "cat") or _pipe(command, text) in NOT_FOUND:
        sys.stdout.write(text)


def _pipe(command: str, text: str) -> int:
    sys.stdout.flush()
    environment = {"LESS": "FRX", "LV": "-c"} | dict(os.environ)
    data = text.encode(sys.stdout.encoding, "replace")
    with subprocess.Popen(command, shell=True, stdin=subprocess.PIPE, env=environment) as pager:
        # Ctrl-C is for the pager. Leaving first would hand the shell a terminal that is still in use.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        pager.communicate(data)
    return pager.returncode
