"""Downloading, from a loopback server that each test starts."""

import gzip
import hashlib
import io
import socket
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from click.testing import CliRunner

from jpsk.cli import jpsk
from jpsk.errors import InputError
from jpsk.training.catalogue import CORPORA, PublicCorpus, Split
from jpsk.training.sources import DownloadError, ensure

ARCHIVE = "Toy-abc.tar.gz"
DOCUMENTS = {name: f"# S-ID:{name}\nEOS\n".encode() for name in ("a", "b", "c", "d")}
LISTS = {"train": "ba", "dev": "c", "test": "d"}
TEXTS = {split: b"".join(DOCUMENTS[name] for name in names) for split, names in LISTS.items()}
TREEBANK = b"# sent_id = 1\n1\ta\n\n# sent_id = 2\n1\tb\n\n"
BLOB = "babdd684b5c3ccca4c2a5746584935a71571fcb5"  # from git hash-object


def archive_of(documents):
    files = {f"knp/folder/{name}.knp": text for name, text in documents.items()}
    files |= {f"id/{split}.id": "\n".join(names).encode() for split, names in LISTS.items()}
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"Toy-abc/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def texts_in(paths):
    return {split: gzip.decompress(path.read_bytes()) for split, path in paths.items()}


@pytest.fixture(autouse=True)
def toy_corpora(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    listed = {
        split: Split("abc", f"id/{split}.id", len(LISTS[split]), hashlib.sha256(text).hexdigest())
        for split, text in TEXTS.items()
    }
    whole = {split: Split("abc", f"{split}.conllu", 2, git_blob=BLOB) for split in LISTS}
    monkeypatch.setitem(CORPORA, "toy", PublicCorpus("Toy", "", "", "lab/Toy", "knp", listed))
    monkeypatch.setitem(CORPORA, "ud", PublicCorpus("UD", "", "", "lab/UD", "conllu", whole))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if (body := self.server.files.get(self.path[1:])) is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: self.server.cut_at])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.cut_at = {ARCHIVE: archive_of(DOCUMENTS)}, [], None
        server.address = f"http://127.0.0.1:{server.server_port}"
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


def test_splits_are_joined_in_list_order_and_fetched_once(server, tmp_path):
    for _ in range(2):
        paths = ensure("toy", tmp_path, server.address)
    assert texts_in(paths) == TEXTS
    assert paths["dev"] == tmp_path / "toy" / "dev.knp.gz"
    assert server.requests == [f"/{ARCHIVE}"]


@pytest.mark.parametrize(
    ("body", "cut_at", "cause"),
    [
        (archive_of(DOCUMENTS), 50, "cut off"),
        (archive_of(DOCUMENTS)[:100], None, "damaged"),
        (b"<html>log in</html>", None, "damaged"),
        (archive_of(DOCUMENTS | {"d": b"changed"}), None, "damaged"),
        (archive_of({"a": DOCUMENTS["a"]}), None, "damaged"),
        (None, None, "HTTP status 404"),
    ],
    ids=["cut-off", "short", "no-archive", "changed", "incomplete", "absent"],
)
def test_a_bad_transfer_leaves_nothing_and_can_be_retried(server, tmp_path, body, cut_at, cause):
    server.files[ARCHIVE], server.cut_at = body, cut_at
    with pytest.raises(DownloadError, match=cause):
        ensure("toy", tmp_path, server.address)
    assert not list(tmp_path.iterdir())
    server.files[ARCHIVE], server.cut_at = archive_of(DOCUMENTS), None
    assert texts_in(ensure("toy", tmp_path, server.address)) == TEXTS


def test_without_a_network_the_advice_works(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        mirror = f"http://127.0.0.1:{closed.getsockname()[1]}"
        advice = "download https://github.com/lab/Toy/archive/abc.tar.gz and save it as "
        with pytest.raises(DownloadError, match=f"no connection.*{advice}") as raised:
            ensure("toy", tmp_path, mirror)
        place = tmp_path / str(raised.value).partition(advice)[2]
        place.parent.mkdir()
        place.write_bytes(b"half")
        with pytest.raises(DownloadError, match="is damaged"):
            ensure("toy", tmp_path, mirror)
        place.write_bytes(archive_of(DOCUMENTS))
        assert texts_in(ensure("toy", tmp_path, mirror)) == TEXTS


def test_a_file_is_checked_by_its_git_blob_id(server, tmp_path):
    server.files = {f"{split}.conllu": TREEBANK for split in LISTS}
    server.files["test.conllu"] = TREEBANK.replace(b"b", b"c")
    with pytest.raises(DownloadError, match=r"test\.conllu arrived damaged"):
        ensure("ud", tmp_path, server.address)
    server.files["test.conllu"] = TREEBANK
    assert set(texts_in(ensure("ud", tmp_path, server.address)).values()) == {TREEBANK}
    assert server.requests.count("/train.conllu") == 1


def test_an_unknown_name_is_refused(server, tmp_path):
    with pytest.raises(InputError, match="choose from wac"):
        ensure("mainichi", tmp_path, server.address)


def test_listing_gives_the_terms_and_downloads_nothing(server, tmp_path):
    arguments = ["corpus", "--corpus-dir", str(tmp_path), "--mirror", server.address]
    listing = CliRunner().invoke(jpsk, arguments).stdout
    assert "CC BY-SA 4.0" in listing
    assert "not downloaded; run `jpsk corpus kwdlc`" in listing
    assert not server.requests


@pytest.mark.parametrize("name", ["wac", "kwdlc"])
def test_the_upstream_archives_give_the_known_splits(server, shared, tmp_path, name):
    server.files = {
        path.name: path.read_bytes() for path in (shared / "corpora/upstream").iterdir()
    }
    arguments = ["corpus", name, "--corpus-dir", str(tmp_path), "--mirror", server.address]
    assert str(tmp_path / name) in CliRunner().invoke(jpsk, arguments).stdout
    ours, known = (
        texts_in({path.name: path for path in (folder / name).iterdir()})
        for folder in (tmp_path, shared / "corpora")
    )
    assert ours == known
