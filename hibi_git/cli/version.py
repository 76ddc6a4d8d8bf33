"""The options of `hibi version`."""

from ..results import Result


def version_command() -> Result:
    """Print the version.

    \b
    Example:
      hibi version
    """
    from ..commands.version import VersionResult

    return VersionResult()
