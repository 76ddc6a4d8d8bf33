"""Running hibi's command line inside the test's own process, which is ten times as quick as starting one."""

import contextlib
import io
import os
import subprocess
import sys
from unittest import mock

from hibi_git import cli


def run(arguments, folder, environment, input):
    """Returns what `subprocess.run` would."""
    streams = [io.TextIOWrapper(io.BytesIO(data), "utf-8") for data in ((input or "").encode(), b"", b"")]
    with (
        contextlib.chdir(folder),
        mock.patch.dict(os.environ, environment),
        mock.patch.multiple(sys, stdin=streams[0], stdout=streams[1], stderr=streams[2]),
    ):
        status = cli.run(arguments)
    out, err = (stream.detach().getvalue().decode(errors="replace") for stream in streams[1:])
    return subprocess.CompletedProcess(arguments, status, out, err)
