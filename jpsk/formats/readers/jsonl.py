"""Our own JSON Lines."""

import json
from typing import Any

from jpsk.formats.readers.draft import Draft, MalformedError
from jpsk.trees.annotation import Annotation, Chunk
from jpsk.trees.tags import Tag

_STRINGS = "pos", "inflection_type", "inflection_form", "base", "reading", "lemma"


def read_sentence(lines: list[str]) -> Annotation:
    try:
        record = json.loads(lines[0])
    except (json.JSONDecodeError, RecursionError) as error:
        raise MalformedError(f"not JSON ({getattr(error, 'msg', error)})") from None
    draft = Draft()
    text, origin = _get(record, "text", str), _get(record, "start", int, 0)
    # The offsets count any line breaks that --join-lines left out of the text.
    slack = max(_get(record, "end", int, 0) - origin - len(text), 0)
    tokens: list[Any] = []
    for bunsetsu in _get(record, "bunsetsu", list, []):
        first = len(tokens)
        tokens += _get(bunsetsu, "tokens", list)
        places = (_get(bunsetsu, key, int, -1) for key in ("content_word", "function_word"))
        content, function = (first + place if place >= 0 else -1 for place in places)
        head, label = _get(bunsetsu, "head", int, -1), _get(bunsetsu, "label", str, "D")
        probability = float(_get(bunsetsu, "probability", (int, float), 1))
        draft.chunks.append(Chunk(first, head, label, probability, 0.0, content, function))
    if not draft.chunks:
        tokens = _get(record, "tokens", list, None if text else [])
    _add_tokens(draft, tokens, text, origin, slack)
    if long_words := _get(record, "long_words", list, []):
        numbers = {token["start"]: number for number, token in enumerate(tokens)}
        for word in long_words:
            draft.begin_long_word(numbers.get(_get(word, "start", int), -1), *_analysis(word))
    return draft.annotation()


def start_of(line: str) -> int:
    """The offset in its line of a sentence that `read_sentence` accepts."""
    return int(json.loads(line).get("start") or 0)


def _add_tokens(draft: Draft, tokens: list[Any], text: str, origin: int, slack: int) -> None:
    for token in tokens:
        surface, start = _get(token, "text", str), _get(token, "start", int) - origin
        previous_end = draft.words[-1].end if draft.words else 0
        earliest = max(start - slack, previous_end)
        start = text.find(surface, earliest, start + len(surface)) if start >= earliest else -1
        if start < 0:
            raise MalformedError(f"the token {surface[:30]!r} is not at its offset in the text")
        tag, base, reading, lemma = _analysis(token)
        draft.add_gap(text[previous_end:start])
        draft.add_word(surface, tag, base, reading, lemma=lemma)


def _analysis(token: Any) -> tuple[Tag, str, str, str]:
    pos, kind, form, base, reading, lemma = (_get(token, key, str, "") for key in _STRINGS)
    return Tag(pos, kind, form), base, reading, lemma


def _get(record: Any, key: str, kind: type | tuple[type, ...], default: Any = None) -> Any:
    if not isinstance(record, dict):
        raise MalformedError(f'expected an object with "{key}"')
    value = default if record.get(key) is None else record[key]
    if not isinstance(value, kind):
        raise MalformedError(f'"{key}" is missing or of the wrong type')
    return value
