"""A Japanese word segmenter and bunsetsu dependency parser on the Power Set Kernel.

>>> import jpsk
>>> jpsk.segment("太郎は本を読んだ。")
['太郎', 'は', '本', 'を', '読ん', 'だ', '。']
"""

from typing import TYPE_CHECKING

from jpsk.errors import InputError, JpskError, ModelError
from jpsk.lazy import lazy_names

if TYPE_CHECKING:
    from jpsk.formats.furigana import furigana
    from jpsk.parser.api import Parser, parse
    from jpsk.segmenter.api import Segmenter, segment
    from jpsk.tagger.api import Tagger, tag
    from jpsk.trees.results import Bunsetsu, Sentence
    from jpsk.trees.tokens import Token

__version__ = "0.1.0"
__all__ = [
    "Bunsetsu",
    "InputError",
    "JpskError",
    "ModelError",
    "Parser",
    "Segmenter",
    "Sentence",
    "Tagger",
    "Token",
    "furigana",
    "parse",
    "segment",
    "tag",
]

# numpy and the stages take a tenth of a second to import, so they wait until they are needed.
__getattr__ = lazy_names(
    __name__,
    {
        "formats.furigana": ("furigana",),
        "parser.api": ("Parser", "parse"),
        "segmenter.api": ("Segmenter", "segment"),
        "tagger.api": ("Tagger", "tag"),
        "trees.results": ("Bunsetsu", "Sentence"),
        "trees.tokens": ("Token",),
    },
)
