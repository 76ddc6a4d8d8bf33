"""HTML's comments, as the formats that pass HTML through have them."""

from functools import cached_property

from msgspec.structs import replace

from ..model import Span
from .inline import without_code
from .lines import Line
from .scanner import Scanner


class HtmlScanner(Scanner):
    COMMENTS: tuple[tuple[str, str], ...] = (("<!--", "-->"),)

    def comment_end(self, line: Line) -> int | None:
        """One that is never closed hides the rest of the page."""
        end = self.text.find("-->", line.start + 2)
        return len(self.text) if end < 0 else end + 3

    def is_html(self, line: Line) -> bool:
        """Whether the line reaches the browser as it is. A comment that starts in it can span blocks."""
        return True

    def take(self, line: Line) -> int:
        comment = self._open_comment(line) if self._last_closers and self.is_html(line) else None
        if not comment:
            return super().take(line)
        start, end = comment
        lead = (
            replace(line, stop=start, end=start) if line.opener == "tag" else self.line_at(line.begin, start)
        )
        taken = super().take(lead)
        if taken > start:
            return taken
        self.comments.append(comment)
        return end - 1

    def _open_comment(self, line: Line) -> Span | None:
        """A comment that starts inside the line and ends on a later one."""
        for (opener, closer), last in self._last_closers.items():
            if line.end < last and self.text.find(opener, line.start + 1, line.end) > 0:
                written = without_code(self.text[line.start : line.end])
                at = written.find(opener, written.rfind(closer) + 1)
                if at > 0:
                    return line.start + at, self.text.index(closer, line.start + at + 2) + len(closer)
        return None

    @cached_property
    def _last_closers(self) -> dict[tuple[str, str], int]:
        return {pair: self.text.rfind(pair[1]) for pair in self.COMMENTS if pair[1] in self.text}
