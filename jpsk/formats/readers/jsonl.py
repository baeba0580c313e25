"""Our own JSON Lines."""

import json
import re
from typing import Any

from jpsk.formats.readers.draft import NO_HEAD, UNLABELLED, Draft, MalformedError
from jpsk.trees.annotation import Annotation, Chunk, Entity
from jpsk.trees.tags import Tag

_STRINGS = "pos", "inflection_type", "inflection_form", "base", "reading", "lemma"
_HEAD_WORDS = "content_word", "function_word"
_WHOLE = re.compile(r"-?\d{1,15}(\.0)?")


def read_sentence(lines: list[str], partial: bool = False) -> Annotation:
    """If it may be `partial`, a missing label is unknown, and tokens need no right offsets."""
    if lines[0].startswith("["):
        raise MalformedError("this is a JSON array; put each sentence on a line, as jq -c .[] does")
    try:
        record = json.loads("".join(lines), object_hook=_with_integers if partial else None)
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
        places = (-1 if partial else _get(bunsetsu, key, int, -1) for key in _HEAD_WORDS)
        content, function = (first + at if at >= 0 else -1 for at in places)
        head = NO_HEAD if bunsetsu.get("head") == "?" else _get(bunsetsu, "head", int, NO_HEAD)
        label = _get(bunsetsu, "label", str, UNLABELLED if partial else "D")
        probability = 1.0 if partial else float(_get(bunsetsu, "probability", (int, float), 1))
        draft.chunks.append(Chunk(first, head, label, probability, 0.0, content, function))
    if not draft.chunks:
        tokens = _get(record, "tokens", list, None if text else [])
    if partial:
        _add_in_order(draft, tokens, text)
    else:
        _add_tokens(draft, tokens, text, origin, slack)
    if not partial and (long_words := _get(record, "long_words", list, [])):
        numbers = {token["start"]: number for number, token in enumerate(tokens)}
        for word in long_words:
            draft.begin_long_word(numbers.get(_get(word, "start", int), -1), *_analysis(word))
    entities = _get(record, "entities", list, [])
    draft.entities = sorted(_entity(entity, text, origin, slack) for entity in entities)
    return draft.annotation(settled=() if record.get("entities") is None else ("entities",))


def _with_integers(members: dict[str, Any]) -> dict[str, Any]:
    """A hand may write a head as "2", and a data frame as 2.0."""
    places = (key for key in ("head", "start", "end") if _WHOLE.fullmatch(str(members.get(key))))
    return members | {key: int(float(members[key])) for key in places}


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


def _add_in_order(draft: Draft, tokens: list[Any], text: str) -> None:
    """Whoever divides or joins tokens by hand leaves their offsets as they were."""
    end = 0
    for token in tokens:
        surface = _get(token, "text", str)
        start = text.find(surface, end)
        if start < 0 or text[end:start].strip():
            raise MalformedError(
                f"the token {surface[:30]!r} is not next in the text, which has {text[end:][:10]!r}"
            )
        tag, base, reading, lemma = _analysis(token)
        draft.add_gap(text[end:start])
        draft.add_word(surface, tag, base, reading, lemma=lemma)
        end = start + len(surface)
    if text[end:].strip():
        raise MalformedError(f"no token has the text's end, {text[end:][:10]!r}")


def _entity(entity: Any, text: str, origin: int, slack: int) -> Entity:
    """Its text is enough if the sentence has that only once, and else its offsets say which."""
    label, surface = _get(entity, "label", str), _get(entity, "text", str, "")
    if not (surface and entity.get("start") is None):
        start = _get(entity, "start", int) - origin
        length = _get(entity, "end", int, origin + start + len(surface)) - origin - start
        surface = surface or text[start : start + length]
        earliest, is_whole = max(start - slack, 0), 0 <= length - len(surface) <= slack
        start = text.find(surface, earliest, start + len(surface)) if start >= 0 else -1
        if start < 0 or not (surface and is_whole):
            raise MalformedError(
                f"the entity {surface[:30]!r} is not at its offsets; mend them, or leave them out"
            )
    elif (start := text.find(surface)) < 0 or text.count(surface) > 1:
        fault = "is not in the text" if start < 0 else 'is there twice, so it needs its "start"'
        raise MalformedError(f"the entity {surface[:30]!r} {fault}")
    if start + len(surface) > len(text.rstrip()):
        raise MalformedError(f"the entity {surface[:30]!r} ends after the last token")
    return Entity(start, start + len(surface), label)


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
