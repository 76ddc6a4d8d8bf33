"""How C# programs read the environment."""

from ..framework import Dialect

DIALECT = Dialect({}, (), (r'GetEnvironmentVariable\(\s*"(\w+)"',))
