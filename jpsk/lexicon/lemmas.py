"""One spelling for all of a word's variants."""

from functools import cache
from pathlib import Path

from jpsk.lexicon.unidic import Lexeme

SPELLINGS_PATH = Path(__file__).parents[1] / "models" / "spellings.tsv"


@cache
def _spellings() -> dict[tuple[str, ...], str]:
    rows = (line.split("\t") for line in SPELLINGS_PATH.read_text("utf-8").splitlines())
    return {tuple(key): lemma for *key, lemma in rows}


def lemma_of(lexeme: Lexeme, base: str) -> str:
    if lexeme.is_proper:  # UniDic joins all names that sound alike
        return base
    return _spellings().get(lexeme[:2]) or lexeme.name.partition("-")[0] or base
