"""Pieces of HTML for notebooks. Every text passes through `escape`."""

from collections.abc import Iterable, Sequence
from html import escape

_MOST_CHARACTERS = 400
_MOST_CELLS = 4096
_SQUARE = "display:flex;align-items:center;justify-content:center;color:#111;border-radius:2px"


def plain(value: object) -> str:
    """A field as a person would write it."""
    if isinstance(value, list):
        is_flat = all(isinstance(member, str | int) for member in value)
        return (" " if is_flat else "; ").join(map(plain, value))
    return plain(list(value.values())) if isinstance(value, dict) else str(value)


def _short(words: str) -> str:
    return escape(words if len(words) <= _MOST_CHARACTERS else words[:_MOST_CHARACTERS] + "…")


def text(words: str) -> str:
    return f'<div style="white-space:pre-wrap">{_short(words)}</div>'


def table(header: Sequence[str] | None, rows: Iterable[Sequence[str]]) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        shown = (f'<{tag} style="text-align:left">{_short(cell)}</{tag}>' for cell in cells)
        return f"<tr>{''.join(shown)}</tr>"

    head = line("th", header) if header else ""
    return f"<table>{head}{''.join(line('td', cells) for cells in rows)}</table>"


def hue(number: int, count: int) -> str:
    """A pale colour of its own for each of `count` numbers."""
    return f"hsl({(45 + 300 * number // max(count, 1)) % 360},80%,72%)"


def grid(rows: Sequence[Sequence[tuple[str, str] | None]], pixels: int = 22) -> str:
    """Squares, each a text on a colour; `None` is a gap."""
    columns = max(map(len, rows))
    if len(rows) * columns > _MOST_CELLS:
        return text(f"({len(rows)} × {columns}: too large to draw)")
    squares = "".join(
        f'<div style="grid-area:{r}/{c};background:{cell[1]};{_SQUARE}">{escape(cell[0])}</div>'
        for r, cells in enumerate(rows, 1)
        for c, cell in enumerate(cells, 1)
        if cell is not None
    )
    layout = f"grid-auto-rows:{pixels}px;grid-auto-columns:minmax({pixels}px,max-content)"
    style = f"display:inline-grid;{layout};gap:1px;font:12px monospace"
    return f'<div style="{style}">{squares}</div>'


def figures(captioned: Iterable[tuple[str, str]]) -> str:
    """Drawings side by side, each under its caption."""
    shown = "".join(f"<div>{text(caption)}{drawing}</div>" for caption, drawing in captioned)
    return f'<div style="display:flex;flex-wrap:wrap;gap:8px 16px;margin:6px 0">{shown}</div>'


def bars(counts: Sequence[int]) -> str:
    """A bar for each distance."""
    most = max(counts)
    bar = '<td><div style="background:#4a86c8;height:12px;width:{}px"></div></td>'
    rows = "".join(
        f"<tr><td>{distance}</td><td>{count}</td>{bar.format(-(-300 * count // most))}</tr>"
        for distance, count in enumerate(counts)
    )
    return f"<table><tr><th>distance</th><th>states</th><th></th></tr>{rows}</table>"
