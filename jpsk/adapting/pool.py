"""Gathering lessons so that each text has one."""

from collections.abc import Iterable

from jpsk.adapting.edits import Refused
from jpsk.adapting.lessons import Lesson
from jpsk.adapting.report import Problem
from jpsk.kernel.correcting.goals import Rank

_MOST_UNTOUCHED = 2000  # sentences with no correction, which only hold the models still


class Pool:
    """A correction overrules what was left unedited, and a later one an earlier."""

    def __init__(self, earlier: Iterable[Lesson], notes: list[str]) -> None:
        self._corrected = {lesson.text: lesson for lesson in earlier}
        self._untouched: dict[str, Lesson] = {}
        self.places: set[str] = set()  # of the sentences with corrections
        self.refused: list[Refused] = []
        self.notes = notes

    def add(self, lesson: Lesson) -> None:
        if lesson.corrections:
            self.places.add(lesson.place)
        older = self._corrected.get(lesson.text) or self._untouched.pop(lesson.text, None)
        if older:
            self._merge(older, lesson)
        if lesson.corrections:
            self._corrected[lesson.text] = lesson
        elif len(self._untouched) < max(_MOST_UNTOUCHED, len(self._corrected)):
            self._untouched[lesson.text] = lesson

    def lessons(self) -> list[Lesson]:
        return [*self._untouched.values(), *self._corrected.values()]

    def _merge(self, older: Lesson, lesson: Lesson) -> None:
        for key in sorted(older.facts.keys() & lesson.facts.keys()):
            if older.facts[key] == lesson.facts[key] or older.corrections.get(key) == Rank.EARLIER:
                continue
            winner, loser = (lesson, older) if key in lesson.corrections else (older, lesson)
            cause = f"contradicts {winner.place} ({winner.described(key)})"
            if key in loser.corrections:
                problem = Problem(loser.place, loser.described(key), f"{cause}, which is later")
                self.refused.append(Refused(key.layer, problem))
            elif key in winner.corrections:
                what = f"{loser.place}: {loser.described(key)}"
                self.notes.append(f"{what}: {cause}, which wins as it is a correction")
        if not lesson.corrections:
            lesson.place = older.place
        standing = {key: older.facts[key] for key in older.corrections.keys() - lesson.corrections}
        lesson.facts = older.facts | lesson.facts | standing
        lesson.corrections = older.corrections | lesson.corrections
