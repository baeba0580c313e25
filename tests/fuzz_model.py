"""A damaged model file is either refused with a ModelError, or safe to use."""

import contextlib
import json
import random
from pathlib import Path

import numpy as np
from invariants import (
    LAYERS,
    SAMPLE,
    check_layers,
    check_layers_in_jsonl,
    check_parse,
    check_segment,
    check_tables,
)

import jpsk
from jpsk.entities.api import EntityFinder
from jpsk.formats import dumps
from jpsk.frames.api import FrameFinder
from jpsk.joiner.api import Joiner
from jpsk.readings.explain import explain_reading
from jpsk.training import adapt
from jpsk.ud.api import WordParser

EXPLAINERS = {
    "segmenter": jpsk.Segmenter,
    "parser": jpsk.Parser,
    "joiner": Joiner,
    "entities": EntityFinder,
    "frames": FrameFinder,
    "ud": WordParser,
}
# With words that the small models have learned, or were adapted to.
TEXT = f"{SAMPLE}。月見坂堂で3月に市場の犬先生を見なかった"
ODD_VALUES = (
    None,
    True,
    -1,
    0,
    1,
    2**31,
    2**70,
    1e308,
    float("nan"),
    "",
    "x",
    "paper",
    'a"\n\t b',
    "\ud800",
    [],
    [0],
    {},
)


def altered_array(array, choose):
    way = choose.randrange(10)
    if way == 0:
        return choose.choice([array[:0], array[:-1], array[1:], array[..., :-1], array[..., :0]])
    if way == 1:
        return choose.choice([np.concatenate([array, array]), array.T, array[::-1], array[None]])
    if way == 2 or array.size == 0:
        return np.zeros(array.shape, choose.choice([array.dtype, np.int64, np.float32]))
    array = array.copy()
    flat = array.reshape(-1)
    places = [choose.randrange(flat.size) for _ in range(choose.choice([1, 1, 5, 100]))]
    if way < 6 or array.dtype.kind not in "iu":
        raw = flat.view(np.uint8).reshape(flat.size, -1)
        raw[places, choose.randrange(raw.shape[1])] = choose.randrange(256)
    else:
        limits = np.iinfo(array.dtype)
        value = choose.choice([0, 1, -1, limits.min, limits.max, int(flat.max()) + 1, len(array)])
        # A whole column reaches the few entries that the text looks up, and spares their keys.
        step = choose.choice([1, 2, array.shape[-1] if array.ndim else 1])
        column = slice(choose.randrange(step), None, step)
        flat[column if way < 9 else places] = min(max(value, limits.min), limits.max)
    return array


def altered_header(value, choose):
    if isinstance(value, dict | list) and value and choose.random() < 0.9:
        value = value.copy()
        key = choose.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if choose.random() < 0.1:
            del value[key]
        else:
            value[key] = altered_header(value[key], choose)
        return value
    if isinstance(value, int | float) and choose.random() < 0.5:
        return value + choose.choice([-1, 1, 8, 64])
    return choose.choice(ODD_VALUES)


def model_files():
    """Each with its kind. Only a large corpus gives a tagger rivals, or a joiner compounds."""
    released, bundled = Path(__file__).with_name("released"), Path(jpsk.__file__).parent / "models"
    for kind in *EXPLAINERS, "tagger", "adapted":
        yield from ((kind, path) for path in sorted(released.glob(f"*/{kind}*.npz")))
    yield from ((kind, bundled / f"{kind}.npz") for kind in ("tagger", "joiner", *LAYERS))


def use_model(kind, path, choose):
    if kind in ("segmenter", "joiner", "adapted"):
        check_segment(jpsk.Segmenter(path), TEXT, "long" if kind == "joiner" else "short")
    if kind in ("tagger", "adapted"):
        assert "".join(token.text for token in jpsk.Tagger(path).tag(TEXT)) == TEXT
        with contextlib.suppress(jpsk.InputError):
            explain_reading(TEXT, TEXT.index(choose.choice(["月見", "市場"])), path)
    if kind not in ("segmenter", "tagger"):
        parser = jpsk.Parser(path)
        check_parse(parser, TEXT)
        sentences = parser.parse(TEXT)
        for sentence in sentences:
            check_layers(sentence, TEXT)
        check_layers_in_jsonl(sentences, LAYERS)
        check_tables(parser, [TEXT])
        assert dumps(sentences, choose.choice(["conllu", "knp", "cabocha"]))
    if kind == "adapted":
        assert adapt(jpsk.parse("犬が鳥を見た。"), path).report.sentences == 1
        kind = choose.choice(["segmenter", "parser", "entities"])
    if kind in EXPLAINERS:
        explainer = EXPLAINERS[kind](path)
        assert len(explainer.heaviest(3)) <= 3
        for place in 1, choose.randrange(len(TEXT)):
            with contextlib.suppress(jpsk.InputError):  # the model may decide nothing there
                explainer.explain(TEXT, place)


def target(folder):
    models = {}
    for kind, path in model_files():
        use_model(kind, path, random.Random(0))
        with np.load(path) as archive:
            models[kind, path] = dict(archive)

    def case(choose):
        kind, source = choose.choice(list(models))
        arrays = dict(models[kind, source])
        name = "header" if choose.random() < 0.2 else choose.choice(list(arrays))
        if "lessons" in arrays and choose.random() < 0.2:
            name = "lessons"
        if name == "header" or (name == "lessons" and choose.random() < 0.8):
            header = altered_header(json.loads(arrays[name].tobytes()), choose)
            arrays[name] = np.frombuffer(json.dumps(header).encode(), np.uint8)
        else:
            arrays[name] = altered_array(arrays[name], choose)
        path = folder / f"{choose.getrandbits(64)}.npz"  # a model is remembered by its path
        np.savez(path, **arrays)
        try:
            use_model(kind, path, choose)
        except jpsk.ModelError:
            return False
        except Exception as error:
            error.add_note(f"after altering {name} in {source}")
            raise
        finally:
            path.unlink()
        return True

    return case
