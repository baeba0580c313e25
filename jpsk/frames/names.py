"""The feature values of frames in readable form."""

from collections.abc import Sequence

from jpsk.frames import attributes as a
from jpsk.frames import markers as m
from jpsk.frames import templates as t
from jpsk.frames.usage import SHARES
from jpsk.grammar.retagging import in_unidic
from jpsk.jit import Array
from jpsk.kernel.scoring.row_models import Describe
from jpsk.text.symbols import EMPTY, symbol_of
from jpsk.text.value_names import character_name, namer
from jpsk.trees.annotation import LABELS, VOICES
from jpsk.trees.batch import Batch
from jpsk.trees.records import rows_of

_LONGEST_ENDING = 8  # tokens
_LEVELS = "unknown", *(f"{share:.0%}+" for share in (0, *SHARES))
# The values of these count from 1.
_LISTED: dict[str, Sequence[str]] = {
    **dict.fromkeys(("marker", "head-marker"), m.MARKERS[1:]),
    **dict.fromkeys(("as-subject", "as-object", "as-goal"), _LEVELS),
    **dict.fromkeys(("commas", "predicates", "topics"), "01234"),
    "kind": m.KINDS[1:],
    "voice": VOICES,
    "label": LABELS,
    "place": ("inside", "first", "root", "first and root"),
    "shared": ("no subject", "other subject", "same subject"),
    "distance": [f"{sign}{step}" for sign in "-+" for step in range(1, t.FARTHEST + 1)],
}


def names_in(batch: Batch) -> dict[int, str]:
    """The strings that may be behind a batch's hashed values."""
    batch = in_unidic(batch)
    long = batch.long_words.batch
    bases = [batch.string_pool[a:b] for a, b in rows_of(batch.tokens, "base", "reading")]
    surfaces = [batch.text[a:b] for a, b in rows_of(batch.tokens, "start", "end")]
    strings = {long.string_pool[a:b] for a, b in rows_of(long.tokens, "base", "reading")}
    strings |= {string for tag in long.tags.tags for string in m.tag_strings(tag)} | set(bases)
    for content, function, stop in rows_of(batch.bunsetsu, "content", "function", "token_stop"):
        last = max(function, content) + 1
        for first in range(max(content + 1, last - _LONGEST_ENDING), last):
            strings |= {"".join(surfaces[first:last]), "".join(bases[first : min(first + 2, last)])}
        strings.add("".join(surfaces[function : stop + 1]))  # the によっ of によって
    return {symbol_of(string): string for string in strings} | {EMPTY: "none", a.NOTHING: "none"}


def _flagged(names: Sequence[str], flags: int) -> str:
    return "+".join(name for bit, name in enumerate(names) if flags >> bit & 1) or "none"


def _step(digit: int) -> str:
    kind = "conjunct " * bool(digit & t.COORDINATES) + "predicate " * bool(digit & t.TO_PREDICATE)
    return kind + ("head" if digit & t.GOES_UP else "child")


def describer(cases: Sequence[str], packed: Array, more: dict[int, str]) -> Describe:
    name_of = namer(packed, more)
    listed = _LISTED | dict.fromkeys(("link-case", "via-case", "last-case"), ("none", *cases))

    def named(name: str, value: int) -> str:
        if name in listed:
            return listed[name][value - 1] if 0 < value <= len(listed[name]) else str(value)
        match name:
            case "filled" | "via-filled":
                return _flagged(cases, value - 1)
            case "children":
                return _flagged(m.MARKERS[1:], value >> 1)
            case "shape":
                return "".join("↓↑"[int(bit)] for bit in f"{value:b}"[1:])
            case "path" if value != t.NO_PATH:
                return " > ".join(_step(int(digit, 16)) for digit in f"{value:x}")
            case "last-char" if value < 0x110000:
                return character_name(value)
        return name_of(value)

    def describe(column: int, value: int) -> str:
        names = t.TEMPLATES[column].rpartition(".")[2].split("+")
        values = value.to_bytes(4)[-len(names) :] if len(names) > 1 else [value]
        return ", ".join(map(named, names, values))

    return describe
