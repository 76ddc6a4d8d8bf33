"""Rows of styled text as HTML or SVG. Users' text gets into a saved file only through `escaped`."""

import html
import re
from collections.abc import Iterator

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from ...console import printable
from .canvas import Sheet

PAPER, PANEL, RULE, INK = "#0d1117", "#161b22", "#30363d", "#e6edf3"
PALETTE = {"red": "#ff7b72", "green": "#56d364", "yellow": "#e3b341", "blue": "#79c0ff"}
PALETTE |= {"cyan": "#76e3ea", "magenta": "#d2a8ff", "dim": "#8b949e", "": INK}
MONO = "ui-monospace,Menlo,'DejaVu Sans Mono',Consolas,monospace"
SANS = "system-ui,'Segoe UI',Helvetica,Arial,'Liberation Sans',sans-serif"
FONT_SIZE, CELL, ROW, PADDING = 13, 7.83, 19, 28
RAILS = {"│": 1.0, "┃": 3.0}  # drawn as bars, since the characters leave gaps between rows
POLICY = "default-src 'none'; style-src 'unsafe-inline'"
STYLESHEET = (
    f"html{{background:{PAPER};color:{INK};color-scheme:dark;font-family:{SANS}}}"
    "body{margin:2rem auto;padding:0 1rem;width:fit-content;max-width:calc(100% - 2rem)}"
    f"pre{{font:{FONT_SIZE}px/{ROW}px {MONO};overflow-x:auto;margin:1rem 0;padding:{PADDING}px;"
    f"border:1px solid {RULE};border-radius:10px}}"
    "svg{max-width:100%;height:auto;display:block}summary{cursor:pointer;margin-top:1rem}"
    ".bold{font-weight:700}.italic{font-style:italic}"
    ".reverse{border-radius:2px;background:color-mix(in srgb,currentColor 25%,transparent)}"
    ".rail{display:inline-block;transform:scaleY(1.3)}"
) + "".join(f".{name}{{color:{color}}}" for name, color in PALETTE.items() if name)


def escaped(text: str) -> str:
    return html.escape(re.sub("[\ufffe\uffff]", "\ufffd", printable(text)))  # XML has no such characters


def page(title: str, body: str) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width,initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        f"<title>{escaped(title)}</title>\n<style>{STYLESHEET}</style></head>\n<body>\n{body}\n</body></html>\n"
    )


def picture(title: str, width: float, height: float, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" role="img" aria-label="{escaped(title)}" '
        f'font-family="{MONO}" font-size="{FONT_SIZE}" fill="{INK}">\n'
        f'<rect x=".5" y=".5" width="{width - 1:.0f}" height="{height - 1:.0f}" rx="10" '
        f'fill="{PAPER}" stroke="{RULE}"/>\n{body}\n</svg>\n'
    )


def as_html(sheet: Sheet) -> str:
    def span(text: str, color: str, style: Style) -> str:
        traits = [name for name in ("bold", "italic", "reverse") if getattr(style, name)]
        names = " ".join(filter(None, (color, *traits, "rail" if text in RAILS else "")))
        return f'<span class="{names}">{escaped(text)}</span>' if names else escaped(text)

    rows = ("".join(span(*piece) for piece in _pieces(sheet, row)) for row in sheet.rows)
    return "<pre>" + "\n".join(rows) + "</pre>"


def as_picture(title: str, sheet: Sheet) -> str:
    width = max((row.cell_len for row in sheet.rows), default=0) * CELL + 2 * PADDING
    return picture(title, width, len(sheet.rows) * ROW + 2 * PADDING, as_svg(sheet, PADDING, PADDING))


def as_svg(sheet: Sheet, left: float, top: float) -> str:
    """Each piece is placed and sized by its cells, so that columns line up in any font."""
    shapes = []
    for number, row in enumerate(sheet.rows):
        x, y = left, top + number * ROW
        for text, color, style in _pieces(sheet, row):
            fill, width, word = PALETTE[color], cell_len(text) * CELL, text.strip(" ")
            if text in RAILS:
                shapes.append(box(x + (CELL - RAILS[text]) / 2, y, RAILS[text], ROW, fill))
            elif word:
                if style.reverse:
                    shapes.append(box(x, y + 1, width, ROW - 2, fill, ' rx="2" opacity=".25"'))
                traits = ' font-weight="700"' * bool(style.bold) + ' font-style="italic"' * bool(style.italic)
                traits += f' textLength="{cell_len(word) * CELL:.1f}"' + ' xml:space="preserve"' * (
                    "  " in word
                )
                shapes.append(label(x + text.index(word) * CELL, y + 14, word, fill, traits))
            x += width
    return "\n".join(shapes)


def box(x: float, y: float, width: float, height: float, fill: str, more: str = "", hint: str = "") -> str:
    shape = f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{fill}"{more}'
    return f"{shape}><title>{escaped(hint)}</title></rect>" if hint else f"{shape}/>"


def label(x: float, y: float, text: str, fill: str = INK, more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" fill="{fill}"{more}>{escaped(text)}</text>'


def _pieces(sheet: Sheet, row: Text) -> Iterator[tuple[str, str, Style]]:
    """Runs of one style, each with the name of its colour."""
    for segment in Text.assemble(row).render(sheet.console):
        style = segment.style or Style.null()
        color = style.color.name if style.color else "dim" if style.dim else ""
        for text in filter(None, re.split(f"([{''.join(RAILS)}])", segment.text)):
            yield text, color, style
