"""Settling what `segment`, `tag` and `parse` write, and refusing options that it would not show."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

import click

from jpsk.cli.options import is_default
from jpsk.formats import WORDLESS_FORMATS, Writer
from jpsk.formats.tables import DELIMITERS

if TYPE_CHECKING:
    from jpsk.pipeline import Pipeline

# The formats that a file's suffix may mean, of which a command takes the first that it writes.
_SUFFIXES: dict[str, tuple[str, ...]] = {
    **{name: (name,) for name in (*DELIMITERS, "cabocha", "mecab", "knp", "conllu", "svg")},
    **dict.fromkeys(["jsonl", "ndjson", "json"], ("jsonl",)),
    **dict.fromkeys(["html", "htm"], ("html", "ruby")),
    **dict.fromkeys(["dot", "gv"], ("dot",)),
    "xml": ("cabocha-xml",),
}
_NEVER_WRITTEN = {
    **dict.fromkeys(["xlsx", "xls", "ods"], "workbooks; give -o a .csv, which Excel opens"),
    **dict.fromkeys(["png", "jpg", "jpeg", "pdf"], "such pictures; give -o a .svg or .html"),
    **dict.fromkeys(["zip", "bz2", "xz", "zst"], "such archives; give -o a .gz"),
    "parquet": "Parquet from the command line; give -o a .csv, or use jpsk.integrations",
}
# The layers that each of `parse`'s outputs shows without being asked.
_SHOWN = {
    **dict.fromkeys(["knp", "svg", "html", "entities"], ("entities",)),
    "conllu": ("entities", "ud"),
    "dependencies": ("joiner",),
    "frames": ("joiner", "frames"),
}
_WAYS_TO_SHOW = {
    "joiner": "--unit long",
    "entities": "`jpsk parse --with entities`",
    "frames": "`jpsk parse --with frames`",
    "ud": "`jpsk parse -f conllu`",
}


def asked_format(offered: Collection[str]) -> str | None:
    """The format that -f names, or failing that the suffix of the -o file."""
    given = click.get_current_context().params
    suffix = Path(given["output"].lower().removesuffix(".gz")).suffix[1:]
    if suffix in _NEVER_WRITTEN:
        raise click.UsageError(f"jpsk writes no {_NEVER_WRITTEN[suffix]}")
    if not is_default("format"):
        return str(given["format"])
    if suffix not in _SUFFIXES:
        return None
    for format in _SUFFIXES[suffix]:
        if format in offered:
            return format
    command = click.get_current_context().command.name
    raise click.UsageError(
        f"`jpsk {command}` writes no .{suffix} files; `jpsk parse` does, or give -o a .txt"
    )


def check_unit(unit: str, output: str) -> None:
    """`output` is a format, or one of the tables."""
    if is_default("unit"):
        return
    if output in ("dependencies", "frames") and unit == "short":
        raise click.UsageError(f"--unit short does not apply: the table of {output} has long words")
    if output in (*WORDLESS_FORMATS, "entities") and unit == "long":
        name = "the table of entities" if output == "entities" else f"the {output} format"
        raise click.UsageError(f"--unit long does not apply: {name} is not divided into words")


def check_models(
    pipeline: "Pipeline",
    unit: str,
    output: Writer | str = "",
    layers: Collection[str] = (),
) -> None:
    """Refuse the model of a layer that is not written. `output` is a writer, or a table's name."""
    shown = {*layers, *_SHOWN.get(output if isinstance(output, str) else output.format, ())}
    if unit == "long" or "frames" in shown:
        shown.add("joiner")
    if isinstance(output, Writer) and output.with_entities:
        shown.add("entities")
    adapted = [kind for model in pipeline.adapted for kind in model.stages]
    for kind, way in _WAYS_TO_SHOW.items():
        if kind in pipeline.given and kind not in (*shown, *adapted):
            raise click.UsageError(f"the {kind} model would go unused; it is for {way}")
