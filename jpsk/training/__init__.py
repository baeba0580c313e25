"""Reading corpora, training models and scoring them."""

from typing import TYPE_CHECKING

from jpsk.lazy import lazy_names

if TYPE_CHECKING:
    from jpsk.formats.corpus import read_corpus
    from jpsk.joiner.training import train_joiner
    from jpsk.parser.training import train_parser
    from jpsk.readings.corpora import read_readings
    from jpsk.segmenter.training import train_segmenter
    from jpsk.tagger.training import train_tagger
    from jpsk.training.evaluation import evaluate
    from jpsk.training.scores import Score
    from jpsk.training.sources import ensure

__all__ = [
    "Score",
    "ensure",
    "evaluate",
    "read_corpus",
    "read_readings",
    "train_joiner",
    "train_parser",
    "train_segmenter",
    "train_tagger",
]

__getattr__ = lazy_names(
    __name__,
    {
        "evaluation": ("evaluate",),
        "scores": ("Score",),
        "sources": ("ensure",),
        ".formats.corpus": ("read_corpus",),
        ".joiner.training": ("train_joiner",),
        ".parser.training": ("train_parser",),
        ".readings.corpora": ("read_readings",),
        ".segmenter.training": ("train_segmenter",),
        ".tagger.training": ("train_tagger",),
    },
)
