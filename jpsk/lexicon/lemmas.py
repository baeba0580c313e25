"""One spelling for all of a word's variants.

It starts from UniDic's lexemes. Their names are not always fit to show (為る, 此れ), and some
join words that writers keep apart (取る, 撮る). A table from `training/spellings.py` mends both.
"""

import re
from functools import cache
from pathlib import Path

from jpsk.lexicon.unidic import Lexeme

# Rows of a lexeme's name and reading, a base form or nothing for all the others, and the lemma.
SPELLINGS_PATH = Path(__file__).parents[1] / "models" / "spellings.tsv"
JAPANESE, KATAKANA = re.compile("[々ぁ-ヶ一-鿿]"), re.compile("[ァ-ヶー]+")
Spellings = dict[tuple[str, ...], str]


@cache
def _bundled() -> Spellings:
    rows = (line.split("\t") for line in SPELLINGS_PATH.read_text("utf-8").splitlines())
    return {tuple(key): lemma for *key, lemma in rows}


def lemma_of(lexeme: Lexeme, base: str, spellings: Spellings | None = None) -> str:
    """The lemma of a lexeme that has this base form, by the bundled table or the given one."""
    spellings = _bundled() if spellings is None else spellings
    name, reading, is_proper = lexeme
    if len(base) == 1 and KATAKANA.match(base):  # more likely a piece of an unknown word
        return base
    # UniDic joins all names that sound alike, which is right only for those in katakana.
    is_joined = (KATAKANA.fullmatch if is_proper else JAPANESE.search)(base)
    usual = (spellings.get((name, reading, "")) or name.partition("-")[0]) if is_joined else base
    return spellings.get((name, reading, base), usual)
