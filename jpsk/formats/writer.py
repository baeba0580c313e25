"""Writing any number of batches as one document."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from threading import Lock
from typing import TYPE_CHECKING

from jpsk.errors import InputError

if TYPE_CHECKING:
    from jpsk.formats.writers.pictures import Picture
    from jpsk.trees.batch import Batch

FORMATS = (
    "tree",
    "cabocha",
    "cabocha-both",
    "cabocha-xml",
    "mecab",
    "knp",
    "conllu",
    "jsonl",
    "dot",
    "svg",
    "html",
)
_READINGS = "yomi", "ruby"  # these write the text between the sentences too
TOKEN_FORMATS = "mecab", "jsonl", *_READINGS  # those that `jpsk tag` offers
MAX_SVG_SENTENCES = 1000
Output = bytes | memoryview
_TREES_ONLY = "tree", "cabocha-both", "dot", "svg", "html"
_PAGE_HEADER = """<!DOCTYPE html>
<html lang="ja">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
{}
</style>
</head>
<body>
"""
_PAGE_FOOTER = b"</body>\n</html>\n"


class Writer:
    """Send `header()`, then `write(batch)` for each batch in order, then `footer()`.

    All are UTF-8. `write` may be called from several threads and in any order. An SVG file begins
    with its size, so for that format `write` keeps the pictures and `footer` returns them all.
    `with_entities` adds those to CaboCha's and MeCab's formats.
    """

    def __init__(self, format: str, with_entities: bool = False) -> None:
        if format not in (*FORMATS, *TOKEN_FORMATS):
            raise InputError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
        self.format, self.with_entities = format, with_entities
        self._pictures: list[tuple[tuple[int, int], Picture]] = []
        self._lock = Lock()

    def header(self) -> bytes:
        if self.format == "html":
            from jpsk.formats.writers.pictures import FIGURES_STYLE

            return _PAGE_HEADER.format("Dependency trees", FIGURES_STYLE).encode()
        if self.format == "ruby":
            from jpsk.formats.writers.readings import RUBY_STYLE

            return _PAGE_HEADER.format("ふりがな", RUBY_STYLE).encode()
        return b""

    def write(self, batch: "Batch", goes_on: bool = False) -> Output:
        if self.format in _READINGS:
            from jpsk.formats.writers.readings import write_ruby, write_yomi

            return (write_ruby if self.format == "ruby" else write_yomi)(batch, goes_on)
        if self.format in _TREES_ONLY:
            rows = batch.sentences
            unparsed = rows["first_bunsetsu"] == rows["bunsetsu_stop"]
            if (unparsed & (rows["first_token"] < rows["token_stop"])).any():
                raise InputError(f"the {self.format} format needs bunsetsu; this text has none")
        if self.format == "svg":
            self._keep_pictures(batch)
            return b""
        if self.format == "html":
            from jpsk.formats.writers.pictures import write_figures

            return write_figures(batch)
        from jpsk.formats.writers.text_formats import write_text

        return write_text(batch, self.format, self.with_entities)

    def write_all(self, batches: Iterable["Batch"]) -> Iterator[Output]:
        """The batches must hold whole lines between them."""
        return (self.write(batch, following is not None) for batch, following in continued(batches))

    def footer(self) -> bytes:
        if self.format != "svg":
            return _PAGE_FOOTER if self.format in ("html", "ruby") else b""
        from jpsk.formats.writers import pictures

        in_order = sorted(self._pictures, key=lambda entry: entry[0])
        return pictures.stack([picture for _, picture in in_order]).encoded()

    def _keep_pictures(self, batch: "Batch") -> None:
        from jpsk.formats.writers.pictures import pictures_of
        from jpsk.trees.columns import Columns

        columns = Columns(batch)
        lines, offsets = batch.sentences["document"], columns.sentence_offsets[0]
        places = zip(*(each[columns.has_tokens].tolist() for each in (lines, offsets)), strict=True)
        with self._lock:
            if len(self._pictures) + columns.has_tokens.sum() > MAX_SVG_SENTENCES:
                raise InputError(
                    f"one SVG file holds at most {MAX_SVG_SENTENCES} sentences;"
                    " the html format has no limit"
                )
            self._pictures += zip(places, pictures_of(batch), strict=True)


def continued(batches: Iterable["Batch"]) -> Iterator[tuple["Batch", "Batch | None"]]:
    """Each batch, with the next if its last line goes on there."""
    for batch, following in pairwise(chain(batches, [None])):
        assert batch is not None
        line = batch.sentences["document"][-1]
        yield batch, following if following and following.sentences["document"][0] == line else None


def write(batch: "Batch", format: str) -> str:
    """The batch as a whole document."""
    writer = Writer(format)
    return b"".join([writer.header(), writer.write(batch), writer.footer()]).decode()
