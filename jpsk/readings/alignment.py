"""Sharing a text's reading among our tokens, however its source cut it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache

from jpsk.grammar.inflection import to_katakana
from jpsk.grammar.sounds import clipped, half_voiced, slurred, sound_of, voiced
from jpsk.lexicon import unidic
from jpsk.readings.corpora import EITHER, KANA, KANJI, WORD_LIST, ReadText

_NEVER_FIRST = "ァィゥェォャュョッンー"
_LONGEST_GUESS = 6  # kana for each character
_MOST_TOKENS = 200  # under one reading
_VARIANT, _GUESS = 1, 4  # what a share costs, if it is not in the dictionary
Shares = tuple[str, ...]


class Aligner:
    def __init__(self) -> None:
        entries = unidic.read_entries()
        self.known: dict[str, list[str]] = defaultdict(list)
        for surface, reading in zip(entries.surfaces, entries.readings, strict=True):
            if KANJI.search(surface) and KANA.fullmatch(reading):
                self.known[surface].append(reading)
        self.shares = cache(self._shares)

    def groups(
        self, text: ReadText, bounds: Sequence[tuple[int, int]], own: Sequence[str]
    ) -> Iterator[tuple[int, Shares]]:
        """For each run of tokens that covers some whole spans: its first token, and their shares.

        `own` has the tokens' present readings. A share is empty if it cannot be told.
        """
        parts, inside = list(to_katakana(text.text)), set[int]()
        for start, end, reading in text.spans:
            parts[start:end] = [reading, *[""] * (end - start - 1)]
            inside.update(range(start + 1, end))
        first = 0
        for last, (_, end) in enumerate(bounds):
            if end in inside and last + 1 < len(bounds):
                continue
            start = 0 if text.by_sound else bounds[first][0]
            reading = "".join(parts[start:end])
            if text.source == WORD_LIST and EITHER in reading:
                reading = _nearest("".join(own[first : last + 1]), reading.split(EITHER))
            if KANJI.search(text.text, start, end) and KANA.fullmatch(reading):
                surfaces = tuple(text.text[a:b] for a, b in bounds[first : last + 1])
                if surfaces[1:] or reading != own[first]:
                    readings = tuple(own[first : last + 1])
                    shares = self.shares(surfaces, readings, reading, text.by_sound)
                else:
                    shares = (reading,)
                yield first, tuple(map(_as_spelt, surfaces, shares))
            first = last + 1

    def _shares(self, surfaces: Shares, own: Shares, reading: str, by_sound: bool) -> Shares:
        """The cheapest way to share a reading; nothing if there is none."""
        heard = sound_of(reading) if by_sound else reading

        def fits(share: str, at: int) -> bool:
            if by_sound:
                return heard.startswith(sound_of(heard[at - 1 : at] + share)[at > 0 :], at)
            return heard.startswith(share, at)

        @cache
        def best(token: int, at: int, may_guess: bool) -> tuple[int, Shares] | None:
            if token == len(surfaces):
                return (0, ()) if at == len(reading) else None
            surface, ways = surfaces[token], []
            for share, cost in self._candidates(surface, own[token]).items():
                if fits(share, at) and (rest := best(token + 1, at + len(share), True)):
                    ways.append((rest[0] + cost, (share, *rest[1])))
            if (
                may_guess
                and (pattern := _pattern(surface))
                and reading[at : at + 1] not in _NEVER_FIRST
            ):
                for end in range(at + 1, min(at + _LONGEST_GUESS * len(surface), len(reading)) + 1):
                    share = reading[at:end]
                    if pattern.fullmatch(share) and (rest := best(token + 1, end, False)):
                        is_spelt = not (by_sound and "ー" in share)
                        ways.append((rest[0] + _GUESS, (share * is_spelt, *rest[1])))
            return min(ways, key=lambda way: way[0], default=None)

        found = best(0, 0, True) if len(surfaces) <= _MOST_TOKENS else None
        return found[1] if found else ()

    def _candidates(self, surface: str, own: str) -> dict[str, int]:
        if not KANJI.search(surface):
            spelt = "".join(KANA.findall(to_katakana(surface)))
            return dict.fromkeys([own, spelt, slurred(spelt)], 0)
        listed = dict.fromkeys(filter(None, [own, *self.known.get(surface, ())]), 0)
        changed = [change(each) for each in listed for change in (voiced, half_voiced)]
        changed += [
            clipped(each) for each in [*listed, *changed] if each[-1] in "ツチクキ" and each[1:]
        ]
        return listed | {each: _VARIANT for each in changed if each not in listed}


def _nearest(ours: str, listed: list[str]) -> str:
    """The listed reading that is most like ours."""
    return ours if ours in listed else get_close_matches(ours, listed, 1, 0)[0]


def _as_spelt(surface: str, share: str) -> str:
    """Sources for speech give 言う as it sounds."""
    return "イ" + share[1:] if surface[0] in "言云" and share.startswith("ユ") else share


@cache
def _pattern(surface: str) -> re.Pattern[str] | None:
    """What any reading of a word must look like; None if its spelling leaves no doubt."""
    spelt = to_katakana(surface)
    if KANA.fullmatch(spelt) or not any(map(str.isalnum, spelt)):
        return None
    return re.compile(re.sub("[^ァ-ヴー]+", ".+", spelt.replace("ケ", "ヶ")))
