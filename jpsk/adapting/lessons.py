"""What a user has said of each text, with how much each fact counts."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from jpsk.adapting import facts as f
from jpsk.adapting.facts import Facts, Key
from jpsk.errors import ModelError
from jpsk.jit import Array
from jpsk.kernel.correcting.goals import NO_OR_YES, UNSAID, Goal, Rank
from jpsk.trees.annotation import Word

# The layers that are looked over together: whoever corrects one has seen the others.
_SEEN_TOGETHER = {f.TAG: f.READING, f.READING: f.TAG, f.BUNSETSU: f.HEAD, f.LABEL: f.HEAD}
_VALUES = {f.CUT: bool, f.BUNSETSU: bool, f.HEAD: int, f.TAG: tuple}  # and the rest are strings


@dataclass(eq=False)
class Lesson:
    text: str
    place: str
    facts: Facts
    corrections: dict[Key, Rank] = field(default_factory=dict)  # CORRECTED or EARLIER
    causes: dict[Key, str] = field(default_factory=dict)  # why a fact may fail to hold

    def ranks(self) -> dict[str, Rank]:
        """By layer, the rank of a fact that is no correction."""
        seen = {key.layer for key in self.corrections}
        seen |= {_SEEN_TOGETHER.get(layer, layer) for layer in seen}
        return {
            layer: Rank.KEPT if {layer, _SEEN_TOGETHER.get(layer)} & seen else Rank.UNEDITED
            for layer in f.LAYERS
        }

    def is_new_in(self, *layers: str) -> bool:
        corrections = self.corrections.items()
        return any(key.layer in layers and rank == Rank.CORRECTED for key, rank in corrections)

    def described(self, key: Key) -> str:
        return f.described(self.text, key, self.facts[key])


class Sheet:
    """The answers for some rows, and the fact that each comes from."""

    def __init__(self) -> None:
        self.answers: list[int] = []
        self.ranks: list[Rank] = []
        self.sources: list[tuple[Lesson, Key]] = []
        self._lesson: Lesson | None = None

    def add(self, lesson: Lesson, key: Key, answer: int | None) -> None:
        """An answer that is not among the lesson's facts is the model's own."""
        if lesson is not self._lesson:
            self._lesson, self._ranks = lesson, lesson.ranks()
        rank = lesson.corrections.get(key) or self._ranks[key.layer]
        self.answers.append(UNSAID if answer is None else answer)
        self.ranks.append(rank if key in lesson.facts else Rank.GUESSED)
        self.sources.append((lesson, key))

    def goal(self, code: Array = NO_OR_YES) -> Goal:
        return Goal(np.array(self.answers, np.int64), np.array(self.ranks, np.int64), code)

    def note_unasked(self, lessons: Iterable[Lesson], layer: str, rules: str) -> None:
        """A correction with no row is of something that the model is never asked."""
        asked = set(self.sources)
        for lesson in lessons:
            for key in lesson.corrections:
                if key.layer == layer and (lesson, key) not in asked:
                    lesson.causes.setdefault(key, f"cannot be expressed: {rules}")

    def note_losers(self, winners: Array) -> None:
        """Given what `overruling` gives."""
        for row in np.flatnonzero(winners >= 0).tolist():
            (lesson, key), (other, other_key) = self.sources[row], self.sources[winners[row]]
            what = f" ({other.described(other_key)})" if other_key in other.facts else ""
            lesson.causes[key] = f"contradicts {other.place}{what}, which looks the same to jpsk"


def packed(lessons: Iterable[Lesson]) -> Array:
    """The lessons that have corrections, less the facts that are only unedited."""
    records = []
    for lesson in lessons:
        ranks = lesson.ranks()
        facts = [
            [*key, value, key in lesson.corrections]
            for key, value in lesson.facts.items()
            if key in lesson.corrections or ranks[key.layer] == Rank.KEPT
        ]
        if lesson.corrections:
            records.append([lesson.text, facts])
    # Two lone surrogates that were escaped would be read back as one character.
    text = json.dumps(records, ensure_ascii=False, separators=(",", ":"))
    return np.frombuffer(text.encode(errors="surrogatepass"), np.uint8)


def unpacked(stored: Array) -> list[Lesson]:
    try:
        return [_lesson(*record) for record in json.loads(stored.tobytes())]
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise ModelError("the adapted model's record of its corrections is damaged") from error


def _lesson(text: str, facts: list[list[Any]]) -> Lesson:
    lesson = Lesson(text, f"the earlier correction of {text[:12]}", {})
    for layer, start, end, stored, is_correction in facts:
        key, value = Key(layer, start, end), tuple(stored) if layer == f.TAG else stored
        is_placed = all(type(at) is int and 0 <= at <= len(text) for at in (start, end))
        if not (layer in f.LAYERS and is_placed and type(value) is _VALUES.get(layer, str)):
            raise ValueError(key)
        if layer == f.TAG and list(map(type, stored)) != [str] * len(f.tag_of(Word(0, 0))):
            raise ValueError(value)
        lesson.facts[key] = value
        if is_correction:
            lesson.corrections[key] = Rank.EARLIER
    if not text or text != text.strip():
        raise ValueError(text)
    return lesson
