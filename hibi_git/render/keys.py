"""One key from the terminal, without waiting for Enter."""

import os
import sys

_NAMES = {"\r": "enter", "\n": "enter", "\x1b": "escape", "\x7f": "backspace", "\b": "backspace", "\x04": ""}
_SEQUENCE_SECONDS = 0.05  # the rest of an arrow key's sequence arrives sooner; a second key does not


def is_interactive() -> bool:
    """Whether somebody can both see a question and answer it."""
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def read_key() -> str:
    """A character, or `enter`, `escape`, `backspace`, `up`, `down`, `left`, `right` or `other`.

    The end of input, and Ctrl-D, give "". Ctrl-C raises KeyboardInterrupt.
    """
    sys.stdout.flush()
    key = _read()
    if key == "\x03":
        raise KeyboardInterrupt
    return _NAMES.get(key, key)


if sys.platform == "win32":
    import msvcrt

    def _read() -> str:
        key = msvcrt.getwch()
        if key in ("\0", "\xe0"):
            return {"H": "up", "P": "down", "M": "right", "K": "left"}.get(msvcrt.getwch(), "other")
        return key

else:
    import codecs
    import select
    import termios
    import tty

    def _read() -> str:
        terminal = sys.stdin.fileno()
        try:
            before = termios.tcgetattr(terminal)
            try:
                tty.setcbreak(terminal, termios.TCSANOW)  # the default would drop keys that were typed ahead
                key = _character(terminal)
                return _sequence(terminal) if key == "\x1b" and _has_more(terminal) else key
            finally:
                termios.tcsetattr(terminal, termios.TCSANOW, before)
        except (OSError, termios.error):  # the terminal was closed
            return ""

    def _character(terminal: int) -> str:
        decoder = codecs.getincrementaldecoder(sys.stdin.encoding)(errors="replace")
        while byte := os.read(terminal, 1):
            if character := decoder.decode(byte):
                return character
        return ""

    def _has_more(terminal: int) -> bool:
        return bool(select.select([terminal], [], [], _SEQUENCE_SECONDS)[0])

    def _sequence(terminal: int) -> str:
        """Read all of it, so that its last letter is not taken for an answer."""
        if _character(terminal) not in ("[", "O"):
            return "other"
        last = ""
        while _has_more(terminal) and (last := _character(terminal)) and not "@" <= last <= "~":
            pass
        return {"A": "up", "B": "down", "C": "right", "D": "left"}.get(last, "other")
