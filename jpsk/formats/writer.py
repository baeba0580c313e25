"""Writing any number of forests as one document."""

from threading import Lock
from typing import TYPE_CHECKING

from jpsk.errors import InputError

if TYPE_CHECKING:
    from jpsk.formats.writers.pictures import Picture
    from jpsk.trees.forest import Forest

FORMATS = (
    "tree",
    "cabocha",
    "cabocha-both",
    "mecab",
    "knp",
    "conllu",
    "jsonl",
    "dot",
    "svg",
    "html",
)
MAX_SVG_SENTENCES = 1000
_TREES_ONLY = "tree", "cabocha-both", "dot", "svg", "html"


class Writer:
    """Send `header()`, then `write(forest)` for each forest in order, then `footer()`.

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

    def write(self, forest: "Forest") -> bytes:
        if self.format in _TREES_ONLY:
            rows = forest.sentences
            unparsed = rows["first_bunsetsu"] == rows["bunsetsu_stop"]
            if (unparsed & (rows["first_token"] < rows["token_stop"])).any():
                raise InputError(f"the {self.format} format needs bunsetsu; this text has none")
        if self.format == "svg":
            self._keep_pictures(forest)
            return b""
        if self.format == "html":
            from jpsk.formats.writers.pictures import figure

            numbers = range(len(forest.sentences))
            return "".join(figure(forest.annotation(number)) for number in numbers).encode()
        from jpsk.formats.writers.text_formats import write_text

        return write_text(forest, self.format)

    def footer(self) -> bytes:
        if self.format not in ("svg", "html"):
            return b""
        from jpsk.formats.writers import pictures

        if self.format == "html":
            return pictures.PAGE_FOOTER.encode()
        in_order = sorted(self._pictures, key=lambda entry: entry[0])
        return pictures.stack([picture for _, picture in in_order]).svg().encode()

    def _keep_pictures(self, forest: "Forest") -> None:
        from jpsk.formats.writers.pictures import draw

        for number, (first, stop, *_, origin, line) in enumerate(forest.sentences.tolist()):
            if first == stop:
                continue
            place = line, int(forest.tokens["start"][first]) - origin
            with self._lock:
                if len(self._pictures) == MAX_SVG_SENTENCES:
                    raise InputError(
                        f"one SVG file holds at most {MAX_SVG_SENTENCES} sentences;"
                        " the html format has no limit"
                    )
                self._pictures.append((place, draw(forest.annotation(number))))


def write(forest: "Forest", format: str) -> str:
    """The forest as a whole document."""
    writer = Writer(format)
    return (writer.header() + writer.write(forest) + writer.footer()).decode()
