"""The text as it is read: in katakana (yomi), or in HTML with furigana (ruby)."""

import numpy as np

from jpsk.formats.rubies import rubies_of
from jpsk.formats.styles import Style
from jpsk.formats.templates import Each, Template, Text, render
from jpsk.jit import Array
from jpsk.readings.silence import mark_silent
from jpsk.trees.batch import Batch

RUBY_STYLE = "body { max-width: 40em; margin: 1em auto; padding: 0 1em; font: 1.3em/2.1 serif }"
_LINE_FEED, _SPACE = b"\n "


def write_ruby(batch: Batch, goes_on: bool) -> memoryview:
    """`goes_on` says that the batch's last line does so in the next batch."""
    rows, kana = rubies_of(batch)
    starts, ends, firsts, stops = rows.T
    codes, shift = np.concatenate([batch.codes, kana]), len(batch.codes)
    ruby: Template = [
        *("<ruby>", Text(starts, ends, Style.HTML)),
        *("<rt>", Text(firsts + shift, stops + shift, Style.HTML), "</rt></ruby>"),
    ]
    template = _replacing(batch, starts, ends, ruby, Style.HTML)
    return render([*template, "" if goes_on else "<br>\n"], 1, codes)


def write_yomi(batch: Batch, goes_on: bool) -> memoryview:
    """A line for each text. What has no reading stays as it is."""
    codes, shift = np.concatenate([batch.codes, batch.strings]), len(batch.codes)
    codes[codes == _LINE_FEED] = _SPACE  # as a table's cell may hold
    codes[batch.documents[1:-1] - 1] = _LINE_FEED
    mark_silent(batch.codes, batch.tokens, is_silent := np.empty(len(batch.tokens), np.bool_))
    read = np.flatnonzero((batch.tokens["reading"] < batch.tokens["lemma"]) | is_silent)
    starts, ends, firsts, stops = (
        batch.tokens[name][read] for name in ("start", "end", "reading", "lemma")
    )
    reading = Text(firsts + shift, stops + shift, Style.LINES)
    template = _replacing(batch, starts, ends, [reading], Style.LINES)
    return render([*template, "" if goes_on else "\n"], 1, codes)


def _replacing(batch: Batch, starts: Array, ends: Array, new: Template, style: Style) -> Template:
    """The whole text, with something else in the place of each of these spans."""
    resumes = np.append(0, ends)
    return [
        Each(np.array([0]), np.array([len(starts)]), [Text(resumes[:-1], starts, style), *new]),
        Text(resumes[-1:], np.array([len(batch.codes)]), style),
    ]
