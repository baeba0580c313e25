"""Arc diagrams in SVG, alone or in an HTML page. They use no script and nothing from outside."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from jpsk.formats.fields import Fields
from jpsk.formats.pieces import Phrases
from jpsk.formats.styles import Style
from jpsk.formats.templates import (
    Choice,
    Each,
    Number,
    Template,
    Text,
    When,
    render,
    styled,
)
from jpsk.formats.writers import layout
from jpsk.formats.writers.layout import Layout
from jpsk.trees.annotation import Annotation
from jpsk.trees.batch import Batch
from jpsk.trees.packing import pack

FIGURES_STYLE = """body { margin: 1em; font-family: sans-serif; color: #222; background: #fff }
figure { padding: 1em 0; border-bottom: 1px solid #ddd }"""

_LINK_COLOURS = Phrases.of(["#33516e", "#b4480b", "#1a7340", "#7b3fa0"])  # by LABELS
_ENTITY_COLOURS = {
    "PERSON": "#be185d",
    "LOCATION": "#047857",
    "ORGANIZATION": "#1d4ed8",
    "ARTIFACT": "#7e22ce",
}
_OTHER_COLOUR = "#92400e"
_CORNER, _ARC_INSET = 8, 10
_DOUBTFUL = 0.5  # an arc less likely than this is dashed
_PARTING = "\0"  # which is escaped in any text


class Picture(NamedTuple):
    width: int
    height: int
    shapes: bytes  # in UTF-8

    def encoded(self) -> bytes:
        frame = "".join(_svg(str(self.width), str(self.height), [_PARTING])).encode()
        return self.shapes.join(frame.split(_PARTING.encode()))

    def svg(self) -> str:
        return self.encoded().decode()


def _svg[Part](width: Part, height: Part, shapes: Sequence[Part]) -> list[Part | str]:
    size: list[Part | str] = ['width="', width, '" height="', height, '"']
    return [
        *('<svg xmlns="http://www.w3.org/2000/svg" xml:lang="ja" ', *size),
        *(' viewBox="0 0 ', width, " ", height, '" font-family="monospace">\n'),
        *("<rect ", *size, ' fill="#fff"/>\n', *shapes, "</svg>\n"),
    ]


def _box(columns: Fields, placed: Layout) -> Template:
    floor = placed.floors[columns.sentence_of_bunsetsu]
    return [
        *('<rect x="', Number(placed.lefts), '" y="', Number(floor)),
        *('" width="', Number(placed.box_widths), f'" height="{layout.BOX_HEIGHT}" rx="5"'),
        *(' fill="#f1f5f9" stroke="#94a3b8"/><text x="', Number(placed.middles)),
        *('" y="', Number(floor + layout.BOX_HEIGHT // 2), f'" font-size="{layout.FONT_SIZE}"'),
        ' dy=".35em" text-anchor="middle" fill="#111">',
        *(Text(*columns.bunsetsu_span, Style.HTML), "</text>\n"),
    ]


def _arc(columns: Fields, placed: Layout) -> Template:
    colour, corner = Choice(_LINK_COLOURS, columns.bunsetsu["label"]), _CORNER
    left, right = placed.middles + _ARC_INSET, placed.middles[columns.head_row] - _ARC_INSET
    bottom = placed.floors[columns.sentence_of_bunsetsu]
    top = bottom - placed.levels * layout.LEVEL_HEIGHT
    return [
        *('<path d="M', Number(left), " ", Number(bottom), "V", Number(top + corner)),
        *(f"q0 -{corner} {corner} -{corner}H", Number(right - corner)),
        *(f"q{corner} 0 {corner} {corner}V", Number(bottom - 1), '" fill="none" stroke="', colour),
        When(columns.bunsetsu["probability"] < _DOUBTFUL, ['" stroke-dasharray="4 3']),
        *('"/><path d="M', Number(right), " ", Number(bottom), 'l-4 -8h8z" fill="', colour),
        *('"/><text x="', Number(left + corner), '" y="', Number(top - 4)),
        *('" font-size="11" fill="', colour, '">', columns.label, " "),
        *(columns.probability(2), "</text>\n"),
    ]


def _underlines(columns: Fields, placed: Layout) -> Each:
    """A line under each entity's characters, with its class below."""
    (rows, bounds, labels), lines = columns.batch.entities, placed.underlines
    colours = Phrases.of(_ENTITY_COLOURS.get(label, _OTHER_COLOUR) for label in labels)
    names = Phrases.of(styled(label, Style.XML) for label in labels)
    colour, left = Choice(colours, rows["label"]), Number(lines.lefts)
    underline: Template = [
        *('<path d="M', left, " ", Number(lines.tops), "H", Number(lines.rights)),
        *('" stroke-width="3" stroke="', colour, '"/><text x="', left),
        *('" y="', Number(lines.baselines), f'" font-size="{layout.LABEL_SIZE}" fill="', colour),
        *('">', Choice(names, rows["label"]), "</text>\n"),
    ]
    return Each(bounds[:-1], bounds[1:], underline)


def _drawn(batch: Batch) -> tuple[Fields, Layout, Template]:
    columns = Fields(batch)
    text = columns.codes[: columns.pool_start]
    controls = np.flatnonzero(text < ord(" "))
    text[controls[np.isin(text[controls], list(b"\t\n\r"))]] = ord(" ")  # a box holds one line
    columns.codes = columns.codes[: columns.pool_start + 1]  # no base form or reading is shown
    placed = Layout(columns)
    arc = When(columns.bunsetsu["head"] >= 0, _arc(columns, placed))
    boxes = columns.each_bunsetsu([*_box(columns, placed), arc])
    return columns, placed, [boxes, _underlines(columns, placed)]


def pictures_of(batch: Batch) -> list[Picture]:
    """One for each sentence that has bunsetsu."""
    columns, placed, shapes = _drawn(batch)
    written = render([*shapes, _PARTING], len(batch.sentences), columns.codes)
    parts = bytes(written).split(_PARTING.encode())
    pictures = list(map(Picture, placed.widths.tolist(), placed.heights.tolist(), parts))
    return [pictures[number] for number in np.flatnonzero(columns.bunsetsu_count)]


def write_figures(batch: Batch) -> memoryview:
    """Fragments of HTML: each text, and under it the picture, which scrolls if it is wide."""
    columns, placed, shapes = _drawn(batch)
    template: Template = [
        '<figure lang="ja" style="margin:0">\n<figcaption style="overflow-wrap:anywhere">',
        *(Text(*columns.sentence_span, Style.HTML), "</figcaption>\n"),
        '<div style="overflow-x:auto"><div style="width:max-content">\n',
        When(
            columns.bunsetsu_count > 0, _svg(Number(placed.widths), Number(placed.heights), shapes)
        ),
        "</div></div>\n</figure>\n",
    ]
    return render(template, len(batch.sentences), columns.codes)


def draw(sentence: Annotation) -> Picture:
    return pictures_of(pack([sentence]))[0]


def figure(sentence: Annotation) -> str:
    return str(write_figures(pack([sentence])), "utf-8")


def stack(pictures: Sequence[Picture]) -> Picture:
    """The pictures one above the other."""
    tops = list(accumulate((picture.height for picture in pictures), initial=0))
    shapes = b"".join(
        b'<g transform="translate(0 %d)">\n%b</g>\n' % (top, picture.shapes)
        for top, picture in zip(tops, pictures, strict=False)
    )
    return Picture(max((picture.width for picture in pictures), default=1), tops[-1] or 1, shapes)
