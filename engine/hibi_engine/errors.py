"""The one exception that users are meant to see."""


class HibiError(Exception):
    """Something the user can put right: the message names the cause, the hint the way out."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
