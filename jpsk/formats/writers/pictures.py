"""Arc diagrams in SVG, alone or in an HTML page. They use no script and nothing from outside."""

import html
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from jpsk.formats.escapes import UNPRINTABLE
from jpsk.formats.widths import character_widths
from jpsk.text.codes import to_codes
from jpsk.trees.annotation import Annotation, Chunk

FIGURES_STYLE = """body { margin: 1em; font-family: sans-serif; color: #222; background: #fff }
figure { padding: 1em 0; border-bottom: 1px solid #ddd }"""

_COLOURS = {"D": "#33516e", "P": "#b4480b", "A": "#1a7340", "I": "#7b3fa0"}
# Sizes in pixels. The font is monospaced so that a text's width can be known without it.
_FONT_SIZE, _NARROW_WIDTH = 16, 10
_MARGIN, _SPACING, _PADDING = 8, 10, 8
_BOX_HEIGHT, _MIN_BOX_WIDTH = 32, 64
_LEVEL_HEIGHT, _CORNER, _ARC_INSET = 24, 8, 10
_DOUBTFUL = 0.5  # an arc less likely than this is dashed


class Picture(NamedTuple):
    width: int
    height: int
    shapes: str

    def svg(self) -> str:
        size = f'width="{self.width}" height="{self.height}"'
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" xml:lang="ja" {size}'
            f' viewBox="0 0 {self.width} {self.height}" font-family="monospace">\n'
            f'<rect {size} fill="#fff"/>\n{self.shapes}</svg>\n'
        )


def _markup(text: str) -> str:
    return html.escape(text.translate(UNPRINTABLE))


def _box_width(text: str) -> int:
    widths = character_widths(to_codes(text)).tolist()
    pixels = sum(_FONT_SIZE if width == 2 else width * _NARROW_WIDTH for width in widths)
    return max(pixels + 2 * _PADDING, _MIN_BOX_WIDTH)


def _levels(chunks: Sequence[Chunk]) -> list[int]:
    """Each arc is one level above the highest that it spans."""
    levels = [0] * len(chunks)
    for index in reversed(range(len(chunks) - 1)):
        inner, highest = index + 1, 0
        while index < inner < chunks[index].head:
            inner, highest = max(chunks[inner].head, inner + 1), max(highest, levels[inner])
        levels[index] = highest + 1
    return levels


def _box(text: str, left: int, top: int, width: int) -> str:
    return (
        f'<rect x="{left}" y="{top}" width="{width}" height="{_BOX_HEIGHT}" rx="5"'
        ' fill="#f1f5f9" stroke="#94a3b8"/>'
        f'<text x="{left + width // 2}" y="{top + _BOX_HEIGHT // 2}" font-size="{_FONT_SIZE}"'
        f' dy=".35em" text-anchor="middle" fill="#111">{_markup(text)}</text>\n'
    )


def _arc(chunk: Chunk, left: int, right: int, top: int, bottom: int) -> str:
    colour, corner = _COLOURS[chunk.label], _CORNER
    dashes = ' stroke-dasharray="4 3"' if chunk.probability < _DOUBTFUL else ""
    return (
        f'<path d="M{left} {bottom}V{top + corner}q0 -{corner} {corner} -{corner}'
        f'H{right - corner}q{corner} 0 {corner} {corner}V{bottom - 1}"'
        f' fill="none" stroke="{colour}"{dashes}/>'
        f'<path d="M{right} {bottom}l-4 -8h8z" fill="{colour}"/>'
        f'<text x="{left + corner}" y="{top - 4}" font-size="11" fill="{colour}">'
        f"{chunk.label} {chunk.probability:.2f}</text>\n"
    )


def draw(sentence: Annotation) -> Picture:
    texts = [sentence.text[start:end] for start, end in sentence.chunk_spans()]
    widths = [_box_width(text) for text in texts]
    lefts = list(accumulate((width + _SPACING for width in widths), initial=_MARGIN))
    middles = [left + width // 2 for left, width in zip(lefts, widths, strict=False)]
    levels = _levels(sentence.chunks)
    floor = 2 * _MARGIN + max(levels, default=0) * _LEVEL_HEIGHT
    shapes = []
    for index, chunk in enumerate(sentence.chunks):
        shapes.append(_box(texts[index], lefts[index], floor, widths[index]))
        if chunk.head >= 0:
            ends = middles[index] + _ARC_INSET, middles[chunk.head] - _ARC_INSET
            shapes.append(_arc(chunk, *ends, floor - levels[index] * _LEVEL_HEIGHT, floor))
    return Picture(lefts[-1] - _SPACING + _MARGIN, floor + _BOX_HEIGHT + _MARGIN, "".join(shapes))


def stack(pictures: Sequence[Picture]) -> Picture:
    """The pictures one above the other."""
    tops = list(accumulate((picture.height for picture in pictures), initial=0))
    shapes = "".join(
        f'<g transform="translate(0 {top})">\n{picture.shapes}</g>\n'
        for top, picture in zip(tops, pictures, strict=False)
    )
    return Picture(max((picture.width for picture in pictures), default=1), tops[-1] or 1, shapes)


def figure(sentence: Annotation) -> str:
    """A fragment of HTML: the text, and under it the picture, which scrolls if it is wide."""
    picture = draw(sentence).svg() if sentence.chunks else ""
    return (
        '<figure lang="ja" style="margin:0">\n'
        f'<figcaption style="overflow-wrap:anywhere">{_markup(sentence.text)}</figcaption>\n'
        f'<div style="overflow-x:auto"><div style="width:max-content">\n{picture}</div></div>\n'
        "</figure>\n"
    )
