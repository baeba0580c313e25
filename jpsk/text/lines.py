"""Reading a whole text file, gzipped or not, as lines."""

import gzip
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from jpsk.errors import InputError
from jpsk.text.strings import BOM

_ISO_2022_SHIFT = re.compile(r"\x1b(?:\$[@B(]|\(I)")


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, this leaves form feeds and the like inside their lines."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def line_end(text: str) -> str:
    return "\n" if "\n" in text else "\r"


def count_lines(text: str) -> int:
    """In a third of the time of `str.count`. numpy waits until now, so that --help is quick."""
    import numpy as np

    from jpsk.text.codes import to_codes

    return int(np.count_nonzero(to_codes(text) == ord(line_end(text))))


def without_boms(lines: str) -> str:
    """Joining files leaves their BOMs at the starts of lines."""
    return lines.removeprefix(BOM).replace("\n" + BOM, "\n") if BOM in lines else lines


def refuse_iso_2022(text: str) -> str:
    """Mail's encoding uses only the bytes of ASCII, so it passes for any other without an error."""
    if text.isascii() and _ISO_2022_SHIFT.search(text):
        raise UnicodeError("the text is in ISO-2022-JP; give --encoding iso-2022-jp")
    return text


@contextmanager
def located(source: str, encoding: str, lines_read: Callable[[], int]) -> Iterator[None]:
    """Say where in a stream a fault was met."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise undecodable(source, error, encoding, lines_read()) from None
    except (UnicodeError, InputError) as error:
        raise InputError(f"{source}:{lines_read() + 1}: {error}") from None


def undecodable(
    source: str, error: UnicodeDecodeError, encoding: str, lines_before: int = 0
) -> InputError:
    line = lines_before + error.object.count(b"\n", 0, error.start) + 1
    return InputError(
        f"{source}:{line}: not valid {encoding}; name the file's encoding with --encoding"
        " (Excel's CSV is cp932, and its Unicode text utf-16)"
    )


def read_lines(path: Path, encoding: str) -> list[str]:
    """The file's lines, less their BOMs: joining files leaves one in the middle."""
    try:
        data = path.read_bytes()
        text = (gzip.decompress(data) if path.suffix.lower() == ".gz" else data).decode(encoding)
        refuse_iso_2022(text)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: damaged gzip file ({error})") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise undecodable(str(path), error, encoding) from None
    except (LookupError, UnicodeError) as error:
        raise InputError(f"{path}: {error}") from None
    return [line.removeprefix(BOM) for line in split_lines(text)]
