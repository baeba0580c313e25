"""Reading corpora, training models and scoring them."""

from typing import TYPE_CHECKING

from jpsk.lazy import lazy_names

if TYPE_CHECKING:
    from jpsk.adapting.adapt import adapt
    from jpsk.entities.evaluation import evaluate_entities
    from jpsk.entities.training import train_entities
    from jpsk.formats.corpus import read_corpus
    from jpsk.frames.evaluation import evaluate_frames
    from jpsk.frames.training import train_frames
    from jpsk.joiner.training import train_joiner
    from jpsk.parser.training import train_parser
    from jpsk.readings.corpora import read_readings
    from jpsk.segmenter.training import train_segmenter
    from jpsk.tagger.training import train_tagger
    from jpsk.training.evaluation import evaluate, evaluate_joiner
    from jpsk.training.scores import Score
    from jpsk.training.sources import ensure
    from jpsk.ud.evaluation import evaluate_ud
    from jpsk.ud.training import train_ud

__all__ = [
    "Score",
    "adapt",
    "ensure",
    "evaluate",
    "evaluate_entities",
    "evaluate_frames",
    "evaluate_joiner",
    "evaluate_ud",
    "read_corpus",
    "read_readings",
    "train_entities",
    "train_frames",
    "train_joiner",
    "train_parser",
    "train_segmenter",
    "train_tagger",
    "train_ud",
]

__getattr__ = lazy_names(
    __name__,
    {
        "evaluation": ("evaluate", "evaluate_joiner"),
        "scores": ("Score",),
        "sources": ("ensure",),
        ".adapting.adapt": ("adapt",),
        ".formats.corpus": ("read_corpus",),
        ".entities.evaluation": ("evaluate_entities",),
        ".entities.training": ("train_entities",),
        ".frames.evaluation": ("evaluate_frames",),
        ".frames.training": ("train_frames",),
        ".ud.evaluation": ("evaluate_ud",),
        ".ud.training": ("train_ud",),
        ".joiner.training": ("train_joiner",),
        ".parser.training": ("train_parser",),
        ".readings.corpora": ("read_readings",),
        ".segmenter.training": ("train_segmenter",),
        ".tagger.training": ("train_tagger",),
    },
)
