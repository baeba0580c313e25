"""Writing any number of batches as one document."""

from collections.abc import Iterable, Iterator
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
TOKEN_FORMATS = "mecab", "jsonl"  # those that `jpsk tag` offers
MAX_SVG_SENTENCES = 1000
Output = bytes | memoryview
_TREES_ONLY = "tree", "cabocha-both", "dot", "svg", "html"


class Writer:
    """Send `header()`, then `write(batch)` for each batch in order, then `footer()`.

    All are UTF-8. `write` may be called from several threads and in any order. An SVG file begins
    with its size, so for that format `write` keeps the pictures and `footer` returns them all.
    """

    def __init__(self, format: str) -> None:
        if format not in FORMATS:
            raise InputError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
        self.format = format
        self._pictures: list[tuple[tuple[int, int], Picture]] = []
        self._lock = Lock()

    def header(self) -> bytes:
        if self.format != "html":
            return b""
        from jpsk.formats.writers import pictures

        return pictures.PAGE_HEADER.encode()

    def write(self, batch: "Batch") -> Output:
        if self.format in _TREES_ONLY:
            rows = batch.sentences
            unparsed = rows["first_bunsetsu"] == rows["bunsetsu_stop"]
            if (unparsed & (rows["first_token"] < rows["token_stop"])).any():
                raise InputError(f"the {self.format} format needs bunsetsu; this text has none")
        if self.format == "svg":
            self._keep_pictures(batch)
            return b""
        if self.format == "html":
            from jpsk.formats.writers.pictures import figure
            from jpsk.trees.packing import unpack_all

            return "".join(map(figure, unpack_all(batch))).encode()
        from jpsk.formats.writers.text_formats import write_text

        return write_text(batch, self.format)

    def write_all(self, batches: Iterable["Batch"]) -> Iterator[Output]:
        return map(self.write, batches)

    def footer(self) -> bytes:
        if self.format not in ("svg", "html"):
            return b""
        from jpsk.formats.writers import pictures

        if self.format == "html":
            return pictures.PAGE_FOOTER.encode()
        in_order = sorted(self._pictures, key=lambda entry: entry[0])
        return pictures.stack([picture for _, picture in in_order]).svg().encode()

    def _keep_pictures(self, batch: "Batch") -> None:
        from jpsk.formats.writers.pictures import draw
        from jpsk.trees.packing import unpack
        from jpsk.trees.records import rows_of

        rows = rows_of(batch.sentences, "first_token", "token_stop", "origin", "document")
        for number, (first, stop, origin, line) in enumerate(rows):
            if first == stop:
                continue
            place = line, int(batch.tokens["start"][first]) - origin
            with self._lock:
                if len(self._pictures) == MAX_SVG_SENTENCES:
                    raise InputError(
                        f"one SVG file holds at most {MAX_SVG_SENTENCES} sentences;"
                        " the html format has no limit"
                    )
                self._pictures.append((place, draw(unpack(batch, number))))


def write(batch: "Batch", format: str) -> str:
    """The batch as a whole document."""
    writer = Writer(format)
    return b"".join([writer.header(), writer.write(batch), writer.footer()]).decode()
