"""The corpora, and the folder that keeps what is built from them."""

import re
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from jpsk.trees.annotation import Annotation

BENCHMARKS = Path(__file__).resolve().parent.parent
Command = Sequence[str | Path]


@dataclass(frozen=True)
class Workspace:
    corpus_dir: Path
    work_dir: Path

    def gold(self, *splits: str) -> list[Annotation]:
        """The sentences of splits named like "wac/train"."""
        from jpsk.formats.corpus import read_corpus

        paths = []
        for split in splits:
            suffix = "conllu" if split.startswith("gsd/") else "knp"
            paths.append(self.corpus_dir / f"{split}.{suffix}.gz")
        return read_corpus(paths).sentences

    def training_sentences(self) -> list[Annotation]:
        return self.gold("wac/train", "kwdlc/train")

    def once(self, name: str, make: Callable[[Path], object]) -> Path:
        """The file or folder `name`, which `make` creates unless an earlier run finished it."""
        path = self.work_dir / name
        finished = self.work_dir / "finished" / name
        if not (finished.exists() and path.exists()):
            print(f"Making {path}", file=sys.stderr)
            finished.parent.mkdir(parents=True, exist_ok=True)
            finished.unlink(missing_ok=True)
            shutil.rmtree(path, ignore_errors=True)
            make(path)
            finished.touch()
        return path

    def source_package(self, name: str, version: str) -> Path:
        """The unpacked source release of a PyPI package."""

        def fetch(folder: Path) -> None:
            download = [sys.executable, "-m", "pip", "download", "--no-deps", "--no-binary", name]
            run([*download, "--dest", self.work_dir, f"{name}=={version}"])
            with tarfile.open(f"{folder}.tar.gz") as archive:
                archive.extractall(self.work_dir, filter="data")

        return self.once(f"{name}-{version}", fetch)


def run(command: Command, text: str = "") -> str:
    """Feed `text` to a command and return its output."""
    result = subprocess.run(command, input=text.encode(), capture_output=True, cwd=BENCHMARKS)
    if result.returncode:
        raise failure(Path(command[0]).name, result.stderr)
    return result.stdout.decode(errors="replace")


def run_stages(commands: Iterable[Command], lines: Iterable[str]) -> str:
    """Each command reads what the one before it printed."""
    text = join_lines(lines)
    for command in commands:
        text = run(command, text)
    return text


def file_name(kind: str, name: str) -> str:
    return re.sub(r"\W+", "-", f"{kind} {name}") + ".txt"


def failure(program: str, stderr: bytes) -> RuntimeError:
    last_line = stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return RuntimeError(f"{program} failed: {last_line}")


def join_lines(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text(join_lines(lines), encoding="utf-8")


def read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")[:-1]
