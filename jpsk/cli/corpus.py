"""`jpsk corpus`."""

from pathlib import Path

import click

from jpsk.training.catalogue import CORPORA

folder_option = click.option(
    "--corpus-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the corpora are kept.  [default: in jpsk's cache folder]",
)
mirror_option = click.option(
    "--mirror", metavar="URL", help="A folder of the upstream files, to use in place of GitHub."
)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(CORPORA)))
@folder_option
@mirror_option
def corpus(names: tuple[str, ...], corpus_dir: Path | None, mirror: str | None) -> None:
    """List the public corpora and their terms, or download those named."""
    from jpsk.training.sources import ensure, split_paths

    for name in names or CORPORA:
        paths = ensure(name, corpus_dir, mirror) if names else split_paths(name, corpus_dir)
        entry = CORPORA[name]
        sizes = ", ".join(f"{split.sentences:,} {key}" for key, split in entry.splits.items())
        is_here = all(path.is_file() for path in paths.values())
        place = paths["train"].parent if is_here else f"not downloaded; run `jpsk corpus {name}`"
        click.echo(
            f"{name}: {entry.title}\n"
            f"  by         {entry.credit}\n"
            f"  source     https://github.com/{entry.repository}\n"
            f"  terms      {entry.terms}\n"
            f"  sentences  {sizes}\n"
            f"  files      {place}"
        )
