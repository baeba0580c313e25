"""What the cells of a word list's row mean: by their places, or by the list's headings."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from jpsk.errors import InputError
from jpsk.trees.tags import tag_from_fields

ENTITY_CLASSES = (  # IREX's
    *("PERSON", "LOCATION", "ORGANIZATION", "ARTIFACT"),
    *("DATE", "TIME", "MONEY", "PERCENT"),
)
INTEGER = re.compile(r"-?\d{1,9}(\.0)?")  # as pandas writes a column with gaps
KANA = re.compile(r"[ぁ-ゖァ-ヺー・ｦ-ﾟ\u3099\u309a]+")
POS = re.compile(r"(?!品詞)(\w*詞|\w*記号|接[頭尾]辞|フィラー)([-・].*)?")
_OWN_CLASS = re.compile("[A-Z][A-Z_]*")
_KANJI = re.compile(r"[一-鿿]")
# Headings in lower case, with no spaces, hyphens or underscores. Each field's best names are first.
_HEADINGS = {
    "surface": "surface surfaceform 表層形 表層 表記 word words 単語 見出し語 見出し 語句 用語",
    "pos": "pos partofspeech 品詞 pos1 品詞1 品詞大分類",
    "pos2": "pos2 品詞2 品詞細分類 品詞細分類1 品詞中分類",
    "pos3": "pos3 品詞3 品詞細分類2 品詞小分類",
    "pos4": "pos4 品詞4 品詞細分類3",
    "reading": "reading yomi kana 読み 読み方 読み仮名 読みがな よみがな ふりがな フリガナ"
    " よみ ヨミ カナ",
    "base": "base baseform orthbase 原形 基本形 lemma",
    "inflection_type": "inflectiontype ctype 活用型",
    "inflection_form": "inflectionform cform 活用形",
    "entity": "entity entityclass entitytype ne 固有表現 固有表現クラス",
    "cost": "cost コスト",
    "left_id": "leftid 左文脈id",
}
_FIELDS = {
    name: (field, rank)
    for field, names in _HEADINGS.items()
    for rank, name in enumerate(names.split())
}
# Where things are among a MeCab row's features.
_IPADIC_BASE, _IPADIC_READING = 6, 7
_UNIDIC_FEATURES, _UNIDIC_LEMMA_READING, _UNIDIC_SOUND, _UNIDIC_BASE = 13, 6, 9, 10
_UNIDIC_KANA = {26: 17, 29: 20}  # by the number of features

Columns = dict[str, int]  # each field's place in a row


class ListedWord(NamedTuple):
    surface: str
    pos: str = ""  # levels joined by "-"
    reading: str = ""
    cost: int | None = None
    base: str = ""
    inflection_type: str = ""
    inflection_form: str = ""
    entity: str = ""

    def without_cost(self) -> tuple[str, ...]:
        """The fields as `user_words` takes them."""
        kind, form = self.inflection_type, self.inflection_form
        return self.surface, self.pos, self.reading, self.base, kind, form, self.entity


def _named_field(cell: str) -> tuple[str, int] | None:
    return _FIELDS.get(re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", cell).lower()))


def headed_columns(cells: Sequence[str]) -> Columns | None:
    """The columns that these headings name, or None if they do not show which holds the word."""
    fields = {place: _named_field(cell) for place, cell in enumerate(cells) if cell}
    known = sorted((field, place) for place, field in fields.items() if field)
    columns = {field: place for (field, _), place in reversed(known)}
    others = [place for place, field in fields.items() if not field]
    if "surface" not in columns and "entity" in columns and not others:  # as in entity,reading
        columns["surface"] = columns.pop("entity")
    if "surface" not in columns and columns and len(others) == 1:  # as in 商品名,読み
        columns["surface"] = others[0]
    return columns if "surface" in columns else None


def is_heading(cells: Sequence[str], at_top: bool) -> bool:
    """Whether a row names columns. 単語,名詞 and 黄泉,よみ are words.

    Above the words one known name is enough, as in 単語,備考.
    """
    filled = [cell for cell in cells if cell]
    if len(filled) < 2 or any(map(is_word_class, filled[1:])):
        return False
    fields = {field[0] for field in map(_named_field, filled) if field}
    if len(fields) != 1 or not at_top:
        return len(fields) > 1
    return not any(KANA.fullmatch(cell) or INTEGER.fullmatch(cell) for cell in filled[1:])


def headed_word(cells: Sequence[str], columns: Columns) -> ListedWord:
    given = {field: cells[place] for field, place in columns.items() if place < len(cells)}
    surface, cost = given.pop("surface", ""), given.pop("cost", "")
    if not surface:
        raise ValueError("the word's column is empty")
    given = {field: cell.strip("*") for field, cell in given.items()}
    if "entity" not in columns:  # under a heading such as label or 種類, the cells tell
        others = (cell for place, cell in enumerate(cells) if place not in columns.values())
        given["entity"] = next((cell for cell in others if cell in ENTITY_CLASSES), "")
    levels = (given.get(field) for field in ("pos", "pos2", "pos3", "pos4"))
    return ListedWord(
        surface,
        "-".join(filter(None, levels)),
        given.get("reading", ""),
        int(float(cost)) if INTEGER.fullmatch(cost) else None,
        *(
            given.get(field, "")
            for field in ("base", "inflection_type", "inflection_form", "entity")
        ),
    )


def placed_word(cells: Sequence[str]) -> ListedWord:
    """A row with no headings: `word[,POS[,reading]][,CLASS]`, or a MeCab dictionary's."""
    surface, *rest = cells
    if not surface:
        raise ValueError("the first column, which is the word, is empty")
    entity = _class_in(cells[-1])
    # A MeCab row may end with its word's base form, or with a note in small letters.
    if rest and entity and (len(rest) <= 3 or _class_in(surface) != entity == cells[-1]):
        return placed_word(cells[:-1])._replace(entity=entity)
    if 1 <= len(rest) <= 3:
        refuse_own_class(cells)
    if len(rest) > 2:
        return _mecab_word(surface, rest)
    pos, reading = (cell.strip("*") for cell in [*rest, "", ""][:2])
    order = "the order is word, POS, reading, unless a heading row names the columns"
    if POS.fullmatch(reading):  # an input method's list, which may begin with the reading
        raise ValueError(f"{reading} is in the third column; {order}")
    if KANA.fullmatch(surface) and _KANJI.search(reading):
        raise ValueError(f"the reading {reading} has kanji; {order}")
    if not reading and is_reading(pos):
        return ListedWord(surface, reading=pos)
    return ListedWord(surface, pos, reading)


def refuse_own_class(cells: Sequence[str]) -> None:
    """It would pass for a reading. NHK,名詞,NHK only repeats its word."""
    last = unicodedata.normalize("NFKC", cells[-1])
    if _OWN_CLASS.fullmatch(last) and last != _capitals(cells[0]):
        raise InputError(
            f"{cells[-1]} is none of {', '.join(ENTITY_CLASSES)}; a class of your own needs a"
            " heading row, such as word,pos,reading,entity"
        )


def _capitals(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).upper()


def _class_in(cell: str) -> str:
    """The one of ENTITY_CLASSES that a cell spells, in any case and width; or else ""."""
    name = _capitals(cell)
    return name if name in ENTITY_CLASSES else ""


def has_placed_class(cells: Sequence[str]) -> bool:
    """Whether a short row ends with an entity's class, which no POS or reading is spelt like."""
    return 1 < len(cells) <= 4 and cells[-1] in ENTITY_CLASSES


def is_word_class(cell: str) -> bool:
    """Whether this is a part of speech or an entity's class."""
    return cell in ENTITY_CLASSES or bool(POS.fullmatch(cell))


def is_reading(cell: str) -> bool:
    return bool(KANA.fullmatch(cell)) and not POS.fullmatch(cell)


def _mecab_word(surface: str, rest: Sequence[str]) -> ListedWord:
    # MeCab fills in the ids and the cost where a user's dictionary leaves them out.
    for cell in rest[:3]:
        if cell and not INTEGER.fullmatch(cell):
            raise ValueError(
                f"found {len(rest) + 1} columns, so expected a MeCab row with two ids and a cost,"
                f" but {cell!r} is not an integer; other rows are word, POS, reading,"
                " unless a heading row names the columns"
            )
    features = [cell.strip("*") for cell in rest[3:]]
    count = len(features)
    features += [""] * (_IPADIC_READING + 1 - count)
    pos, kind, form = tag_from_fields(*features[:6])
    if count >= _UNIDIC_FEATURES:
        place = _UNIDIC_KANA.get(count, _UNIDIC_SOUND) if form else _UNIDIC_LEMMA_READING
        base, reading = features[_UNIDIC_BASE], features[place]
    elif count == _IPADIC_READING and KANA.fullmatch(form):  # JUMAN's has two levels of POS
        kind, form, base, reading = features[2:6]
    else:
        base, reading = features[_IPADIC_BASE], features[_IPADIC_READING]
    return ListedWord(
        surface, pos, reading, int(float(rest[2])) if rest[2] else None, base, kind, form
    )
