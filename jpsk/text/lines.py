"""Reading a whole text file, gzipped or not, as lines."""

import gzip
import zlib
from pathlib import Path

from jpsk.errors import InputError


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, this leaves form feeds and the like inside their lines."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def undecodable(
    source: str, error: UnicodeDecodeError, encoding: str, lines_before: int = 0
) -> InputError:
    line = lines_before + error.object.count(b"\n", 0, error.start) + 1
    return InputError(
        f"{source}:{line}: not valid {encoding}; name the file's encoding with --encoding"
    )


def read_lines(path: Path, encoding: str) -> list[str]:
    """The file's lines, less their BOMs: joining files leaves one in the middle."""
    try:
        data = path.read_bytes()
        text = (gzip.decompress(data) if path.suffix.lower() == ".gz" else data).decode(encoding)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: damaged gzip file ({error})") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise undecodable(str(path), error, encoding) from None
    except (LookupError, UnicodeError) as error:
        raise InputError(f"{path}: {error}") from None
    return [line.removeprefix("\ufeff") for line in split_lines(text)]
