"""Getting the public corpora into a folder, as NAME/{train,dev,test}.FORMAT.gz."""

import gzip
import hashlib
import sys
import tarfile
import tempfile
import zlib
from pathlib import Path, PurePosixPath

from jpsk.cache import cache_root
from jpsk.errors import InputError, JpskError
from jpsk.files import StrPath, atomic_write
from jpsk.training.catalogue import CORPORA, SPLITS, PublicCorpus, Split

_BY_HAND = "upstream"  # the subfolder for files that the user downloaded
_TIMEOUT = 30
_UNREADABLE = tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError, KeyError, UnicodeError


class DownloadError(JpskError):
    """A corpus that could not be fetched, or that arrived damaged."""


def corpus_folder(folder: StrPath | None) -> Path:
    return cache_root() / "corpora" if folder is None else Path(folder)


def split_paths(name: str, folder: StrPath | None = None) -> dict[str, Path]:
    """Where the corpus's train, dev and test files belong."""
    if name not in CORPORA:
        raise InputError(f"no corpus is named {name!r}; choose from {', '.join(CORPORA)}")
    home = corpus_folder(folder) / name
    return {split: home / f"{split}.{CORPORA[name].format}.gz" for split in SPLITS}


def ensure(name: str, folder: StrPath | None = None, mirror: str | None = None) -> dict[str, Path]:
    """The paths of a corpus's splits, after downloading those that are missing.

    `mirror` is the address of a folder that holds the upstream files, to use in place of GitHub.
    """
    paths = split_paths(name, folder)
    corpus = CORPORA[name]
    missing = {split: corpus.splits[split] for split in SPLITS if not paths[split].is_file()}
    by_hand = corpus_folder(folder) / _BY_HAND
    for file_name, address in dict(_source(corpus, s) for s in missing.values()).items():
        splits = {key: s for key, s in missing.items() if _source(corpus, s)[0] == file_name}
        texts = _fetch(corpus, splits, address, by_hand / file_name, mirror)
        for split, text in texts.items():
            paths[split].parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(paths[split]) as file:
                file.write(gzip.compress(text, compresslevel=6, mtime=0))
    return paths


def _source(corpus: PublicCorpus, split: Split) -> tuple[str, str]:
    """The name and address of the upstream file that holds a split."""
    home = f"https://github.com/{corpus.repository}"
    if corpus.format == "conllu":
        return split.path, f"{home}/raw/{split.commit}/{split.path}"
    project = PurePosixPath(corpus.repository).name
    return f"{project}-{split.commit}.tar.gz", f"{home}/archive/{split.commit}.tar.gz"


def _fetch(
    corpus: PublicCorpus, splits: dict[str, Split], address: str, by_hand: Path, mirror: str | None
) -> dict[str, bytes]:
    remedy = f"download {address} and save it as {by_hand}"
    if by_hand.is_file():
        return _checked_texts(corpus, splits, by_hand, f"{by_hand} is damaged; {remedy}")
    import pooch  # brings in requests, which listing the corpora does not need

    source = f"{mirror.rstrip('/')}/{by_hand.name}" if mirror else address
    with tempfile.TemporaryDirectory() as scratch:
        download = Path(scratch, by_hand.name)
        try:
            downloader = pooch.HTTPDownloader(sys.stderr.isatty(), 1 << 16, timeout=_TIMEOUT)
            downloader(source, download, None)
        except OSError as error:  # as are all of requests' errors
            raise DownloadError(
                f"cannot fetch {source} ({_cause(error)}); try again, or {remedy}"
            ) from error
        complaint = f"{source} arrived damaged; try again, or {remedy}"
        return _checked_texts(corpus, splits, download, complaint)


def _cause(error: OSError) -> str:
    import requests

    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"HTTP status {error.response.status_code}"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the transfer was cut off"
    if isinstance(error, requests.ConnectionError | requests.Timeout):
        return "no connection"
    return error.strerror or str(error)


def _checked_texts(
    corpus: PublicCorpus, splits: dict[str, Split], file: Path, complaint: str
) -> dict[str, bytes]:
    try:
        if corpus.format == "conllu":
            texts = dict.fromkeys(splits, file.read_bytes())
        else:
            texts = _join_documents(file, splits)
    except _UNREADABLE as error:
        raise DownloadError(complaint) from error
    if not all(_is_intact(texts[name], split) for name, split in splits.items()):
        raise DownloadError(complaint)
    return texts


def _is_intact(text: bytes, split: Split) -> bool:
    if split.sha256:
        return hashlib.sha256(text).hexdigest() == split.sha256
    return hashlib.sha1(b"blob %d\0%b" % (len(text), text)).hexdigest() == split.git_blob


def _join_documents(file: Path, splits: dict[str, Split]) -> dict[str, bytes]:
    """Each split's KNP documents, in the order of its list. Nothing is unpacked to disk."""
    lists, documents = {}, {}
    with tarfile.open(file, "r:gz") as archive:
        for member in archive:
            path = PurePosixPath(member.name.partition("/")[2])
            is_document = path.parts[:1] == ("knp",) and path.suffix == ".knp"
            is_wanted = member.isfile() and (is_document or path.suffix == ".id")
            if is_wanted and (content := archive.extractfile(member)):
                if is_document:
                    documents[path.stem] = content.read()
                else:
                    lists[str(path)] = content.read().decode().split()
    return {
        name: b"".join(documents[document] for document in lists[split.path])
        for name, split in splits.items()
    }
