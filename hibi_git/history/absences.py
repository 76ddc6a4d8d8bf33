"""What a reading rests on when its side is gone, for a replay that must notice the side come back."""

import re

from ..standing.carry import Passages, Reader, Reading, Tally


class Lookout(Reader):
    """A member can return with no new mention of its name: its owner is renamed, or declared another way."""

    def _marks(self, reading: Reading, path: str, blob: str) -> tuple[Passages, Tally]:
        passages, tally = super()._marks(reading, path, blob)
        node, content = reading.side.node, self._content(path, blob)
        is_here = reading.found.span and reading.found.file == path
        if is_here or not (node and passages and passages[0] in content):
            return passages, tally
        for owner in node.symbol.split(".")[:-1]:
            declarations = re.findall(rf"\n(?=\S).*?\b{re.escape(owner)}\b.?", content)
            passages += (owner, *declarations)
        return passages, self._tally(path, blob, passages)
