"""HTML's comments, as the formats that pass HTML through have them."""

from functools import cached_property

from msgspec.structs import replace

from .inline import without_code
from .lines import Line
from .scanner import Scanner


class HtmlScanner(Scanner):
    def comment_end(self, line: Line) -> int | None:
        """One that is never closed hides the rest of the page."""
        end = self.text.find("-->", line.start + 2)
        return len(self.text) if end < 0 else end + 3

    def is_html(self, line: Line) -> bool:
        """Whether the line reaches the browser as it is. A comment that starts in it can span blocks."""
        return True

    def take(self, line: Line) -> int:
        if line.end >= self._last_closer or not self.is_html(line):
            return super().take(line)
        written = without_code(self.text[line.start : line.end])
        opener = written.find("<!--", written.rfind("-->") + 1)
        if opener <= 0:
            return super().take(line)
        start = line.start + opener
        taken = super().take(
            self.line_at(line.begin, start) if line.opener != "tag" else replace(line, stop=start, end=start)
        )
        if taken > start:
            return taken
        end = self.text.index("-->", start + 2) + 3
        self.comments.append((start, end))
        return end - 1

    @cached_property
    def _last_closer(self) -> int:
        return self.text.rfind("-->")
