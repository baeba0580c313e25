"""The tables of a partitioned corpus, on Dask."""

import pickle
import threading
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any

from jpsk.errors import import_extra
from jpsk.parser.api import Parser

dask = import_extra("dask", "dask")
dd = import_extra("dask.dataframe", "dask")

_loading = threading.Lock()
_unpickled = lru_cache(maxsize=4)(pickle.loads)


def _dask_frame(
    name: str,
    texts: Any,
    parser: Parser | None = None,
    split: bool = True,
    *,
    join_lines: bool = False,
) -> Any:
    """A table of a Dask Series, as a lazy Dask frame with the same partitions.

    It counts the partitions' rows at once, so that `document` runs through the whole corpus.
    A parser's own model file must be at the same path on every worker.
    """
    if not isinstance(texts, dd.Series):
        raise TypeError(f"texts must be a Dask Series, not a {type(texts).__name__}")
    # As bytes, the parser passes through the scheduler without loading a model there.
    recipe = pickle.dumps(parser)
    options: dict[str, Any] = {"name": name, "split": split, "join_lines": join_lines}
    partitions = texts.to_delayed()
    firsts = accumulate(dask.compute(*map(dask.delayed(len), partitions)), initial=0)
    parse = dask.delayed(_parse_partition, pure=True)
    frames = [
        parse(partition, recipe, first, **options)
        for partition, first in zip(partitions, firsts, strict=False)
    ]
    return dd.from_delayed(frames, meta=_parse_partition(texts._meta, recipe, 0, **options))


def _parse_partition(
    texts: Any, recipe: bytes, first_document: int, name: str, **options: bool
) -> Any:
    # Imported late, so that a missing pandas is reported as part of the dask extra.
    from jpsk.integrations.tables import Rows

    with _loading:  # or each of a worker's threads would load the model for its first task
        parser = _unpickled(recipe) or Parser()
    return Rows(name).frame(texts, parser, first_document=first_document, **options)


dask_dependency_frame = partial(_dask_frame, "dependencies")
dask_entity_frame = partial(_dask_frame, "entities")
dask_frame_frame = partial(_dask_frame, "frames")
