"""`jpsk warm-up`."""

import click

from jpsk.errors import JpskError


@click.command()
@click.option("--no-training", is_flag=True, help="Prepare only segment, tag and parse.")
def warm_up(no_training: bool) -> None:
    """Compile now what later runs would stop for."""
    from jpsk import cache, rehearsal
    from jpsk.native import waiting

    waiting.estimate = "up to about two minutes" if no_training else "up to about four minutes"
    cache.prune()
    for step in [*rehearsal.ANALYSIS, *([] if no_training else rehearsal.THE_REST)]:
        rehearsal.run(step)
        if cache.unsaved:
            raise JpskError(
                f"cannot write to {cache.cache_root()}; make room, or set JPSK_CACHE_DIR"
            )
    click.echo(f"jpsk: ready; the cache is {cache.cache_root()}", err=True)
