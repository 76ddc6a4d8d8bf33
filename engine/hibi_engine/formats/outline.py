"""Give each block its parent, as a scanner finds them."""

from msgspec import Struct

from .block import Block, Kind

_GROUPS: dict[Kind, Kind] = {"item": "list", "row": "table"}
_DEEPEST = 64


class _Open(Struct, gc=False):
    block: Block
    column: int  # a block that starts further left is outside it
    closer: str = ""  # or else it lasts until this


class Outline:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._open: list[_Open] = []
        self._last_root: Block | None = None

    def add(self, block: Block, column: int) -> Block:
        """Put a block that starts in this column under what holds it. Items and rows get a list or table."""
        group = _GROUPS.get(block.kind)
        self._leave(column, group)
        if block.kind == "heading":
            self._leave_sections(block.level, column)
        if group and not (self._open and self._open[-1].block.kind == group):
            holder = Block(group, block.start, block.end)
            self._attach(holder)
            self._open.append(_Open(holder, column))
        self._attach(block)
        if block.kind == "heading":
            self.hold(block, self._open[-1].column if self._open else 0)
        return block

    def hold(self, block: Block, column: int, closer: str = "") -> None:
        """Let a block have children: those from this column on, until the closer if it has one."""
        if len(self._open) < _DEEPEST:
            self._open.append(_Open(block, column, closer))

    def close(self, closer: str) -> bool:
        """End the innermost block that waits for this closer. False if there is none."""
        for depth in reversed(range(len(self._open))):
            if self._open[depth].closer == closer:
                del self._open[depth:]
                return True
        return False

    def end_group(self, kind: Kind) -> None:
        if self._open and self._open[-1].block.kind == kind:
            self._open.pop()

    def take_back(self) -> None:
        """Remove the last block, which has turned out to be of another kind."""
        block = self.blocks.pop()
        if self._open and self._open[-1].block is block:
            self._open.pop()
        if block.parent:
            block.parent.children.pop()
        else:
            self._last_root = block.previous

    def finish(self) -> list[Block]:
        """All blocks in order, with each list and table stretched over what it holds."""
        reach: dict[Block | None, int] = {}
        for block in reversed(self.blocks):
            end = reach.pop(block, block.end)
            if block.kind in ("list", "table"):
                block.end = end
            reach.setdefault(block.parent, end)
        return self.blocks

    def _leave(self, column: int, group: Kind | None) -> None:
        while self._open:
            top = self._open[-1]
            if top.block.kind in ("list", "table"):
                # Numbers that are aligned on the right start further left as they grow.
                if top.block.kind == group and (len(self._open) < 2 or column >= self._open[-2].column):
                    return
            elif column >= top.column:
                return
            self._open.pop()

    def _leave_sections(self, level: int, column: int) -> None:
        for depth in reversed(range(len(self._open))):
            held = self._open[depth]
            if held.block.kind == "heading":
                if held.block.level < level:
                    return
                del self._open[depth:]
            elif not held.closer and held.column <= column:
                return

    def _attach(self, block: Block) -> None:
        if self._open:
            block.parent = self._open[-1].block
            siblings = block.parent.children
            block.previous = siblings[-1] if siblings else None
            siblings.append(block)
        else:
            block.previous, self._last_root = self._last_root, block
        self.blocks.append(block)
