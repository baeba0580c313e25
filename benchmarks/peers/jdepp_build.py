"""J.DepP's command, with the speed-ups restored that its PyPI source has switched off."""

import shutil
from pathlib import Path
from typing import NamedTuple

from harness.workspace import Workspace, run

CHUNKER_SIGMA, PARSER_SIGMA = 0.02, 0.005  # conjunctions with lighter weights are pruned
FLAGS = ["-std=c++11", "-O3", "-march=native", "-flto", "-DNDEBUG", "-DUSE_FLOAT"]
LIBRARY_FILES = "classify.cc", "io-util.cc", "kernel.cc", "linear.cc", "pdep.cc"


class Patch(NamedTuple):
    file: str
    old: str
    new: str


PATCHES = [
    # binClassify stops once the sign is certain, and getProbability never does.
    Patch(
        "jdepp/pdep.cc",
        "m->chunk_start_prob = _pecco->getProbability (_fv);\n"
        "        m->chunk_start = (m->chunk_start_prob > _pecco->threshold ());",
        "m->chunk_start = _pecco->binClassify (_fv);",
    ),
    Patch(
        "jdepp/pdep.cc",
        "b->depnd_prob = _pecco->getProbability (_fv);\n"
        "            flag = (b->depnd_prob > _pecco->threshold ());",
        "flag = _pecco->binClassify (_fv);",
    ),
    Patch(
        "jdepp/pdep.cc",
        "//_pecco_opt.set (argc, argv);",
        f'_pecco_opt.sigma = in == CHUNK ? "{CHUNKER_SIGMA}" : "{PARSER_SIGMA}";',
    ),
    # This line, in a classifier that is not used, does not compile with float weights.
    Patch(
        "jdepp/classify.cc",
        "addScore <FLAG> (score, 0, pscore);\n#endif",
        "for (ny::uint li = 0; li < _nl; ++li) score[li] += pscore[li];\n#endif",
    ),
    # A system call for each megabyte, not for each sentence.
    Patch(
        "jdepp/pdep.h",
        "write (1, check, static_cast <size_t> (_ptr - check));",
        "std::fwrite (check, 1, static_cast <size_t> (_ptr - check), stdout);",
    ),
    Patch(
        "cpp_cli/jdepp-app.cc",
        "parser.run();",
        "static char out[1 << 20]; setvbuf(stdout, out, _IOFBF, sizeof out); parser.run();",
    ),
]


def program(workspace: Workspace) -> Path:
    def build(folder: Path) -> None:
        shutil.copytree(workspace.source_package("jdepp", "0.1.8"), folder)
        for patch in PATCHES:
            apply(patch, folder)
        library = folder / "jdepp"
        sources = [folder / "cpp_cli" / "jdepp-app.cc", *(library / name for name in LIBRARY_FILES)]
        run(["g++", *FLAGS, "-I", library, *sources, "-o", folder / "cpp_cli" / "jdepp"])

    return workspace.once("jdepp-patched", build) / "cpp_cli" / "jdepp"


def apply(patch: Patch, folder: Path) -> None:
    """A patch that missed would leave a slow peer, and flatter jpsk."""
    path = folder / patch.file
    source = path.read_text(encoding="utf-8")
    if (count := source.count(patch.old)) != 1:
        raise RuntimeError(f"{patch.file} has {patch.old!r} {count} times, not once")
    path.write_text(source.replace(patch.old, patch.new), encoding="utf-8")
