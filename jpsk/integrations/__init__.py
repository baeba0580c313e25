"""jpsk in pandas, Arrow, scikit-learn, spaCy and Dask. Each library is imported on first use."""

from typing import TYPE_CHECKING

from jpsk.lazy import lazy_names

if TYPE_CHECKING:
    from jpsk.integrations.partitions import (
        dask_dependency_frame,
        dask_entity_frame,
        dask_frame_frame,
    )
    from jpsk.integrations.spacy_docs import spacy_pipeline
    from jpsk.integrations.tables import (
        dependency_frame,
        dependency_table,
        entity_frame,
        entity_table,
        frame_frame,
        frame_table,
    )
    from jpsk.integrations.tokenizer import Tokenizer

__all__ = [
    "Tokenizer",
    "dask_dependency_frame",
    "dask_entity_frame",
    "dask_frame_frame",
    "dependency_frame",
    "dependency_table",
    "entity_frame",
    "entity_table",
    "frame_frame",
    "frame_table",
    "spacy_pipeline",
]

__getattr__ = lazy_names(
    __name__,
    {
        "partitions": ("dask_dependency_frame", "dask_entity_frame", "dask_frame_frame"),
        "spacy_docs": ("spacy_pipeline",),
        "tables": (
            "dependency_frame",
            "dependency_table",
            "entity_frame",
            "entity_table",
            "frame_frame",
            "frame_table",
        ),
        "tokenizer": ("Tokenizer",),
    },
)
