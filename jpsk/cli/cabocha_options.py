"""CaboCha's options, which `jpsk parse` and `jpsk.cabocha.Parser` share."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from jpsk.formats.line_writer import CABOCHA_FORMATS, OUTPUT_DEP, OUTPUT_POS, LineWriter
from jpsk.formats.tables import DELIMITERS
from jpsk.formats.writer import FORMATS, Writer

if TYPE_CHECKING:
    from jpsk.lexicon.user_words import UserWordsLike
    from jpsk.pipeline import Models, Pipeline

_NUMBERS = [str(number) for number in range(len(CABOCHA_FORMATS))]
_MODELS = "CaboCha's models cannot be read; give one from `jpsk train` as --model"
_WORDS = "MeCab's compiled dictionaries cannot be read; give your words' CSV as --user-words"
_SETTINGS = "jpsk reads no settings file"
_ENCODING = "the output is always UTF-8; name the input's encoding with --encoding"
_ENTITIES = "jpsk.ne"  # where a command's context notes -n
_WITHOUT_ENTITIES = {
    "jsonl": "add --with entities instead",
    "dot": "it has no place for entities",
    **dict.fromkeys(DELIMITERS, "give --table entities instead"),
}
# Each option's spellings, the values that ask for what jpsk does anyway, and the answer to others.
_WITHOUT_EFFECT = [
    ("-t", "--charset", ["utf8", "utf-8"], _ENCODING),
    ("-T", "--charset-file", [], _ENCODING),
    ("-P", "--posset", ["ipa"], "raw text gets IPADIC's tags, and -I1 tells tag sets by itself"),
    ("-m", "--parser-model", [], _MODELS),
    ("-M", "--chunker-model", [], _MODELS),
    ("-N", "--ne-model", [], _MODELS),
    ("-d", "--mecab-dicdir", [], _WORDS),
    ("-u", "--mecab-userdic", [], _WORDS),
    ("-r", "--rcfile", [], _SETTINGS),
    ("-b", "--mecabrc", [], _SETTINGS),
]


def _refuse(accepted: list[str], answer: str, _: Any, option: click.Parameter, value: Any) -> None:
    if value is not None and value.lower() not in accepted:
        raise click.UsageError(f"{option.opts[0]} {value}: {answer}")


def _note_entities(context: click.Context, _: click.Parameter, value: int) -> None:
    context.meta[_ENTITIES] = value > 0


def wants_entities(context: click.Context) -> bool:
    return bool(context.meta.get(_ENTITIES))


def format_option(*more_formats: str) -> Callable[..., Any]:
    return click.option(
        "-f",
        "--format",
        "--output-format",
        type=click.Choice([*FORMATS, *more_formats, *_NUMBERS], case_sensitive=False),
        default="tree",
        show_default=False,
        help="0 to 3 are CaboCha's tree, lattice, both and XML, with one tree for each line."
        "  [default: by the name of the -o file, or else tree]",
    )


def layer_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds `input_layer` and `output_layer`, notes -n, and answers CaboCha's other options."""
    for short, long, accepted, answer in _WITHOUT_EFFECT:
        check = partial(_refuse, accepted, answer)
        command = click.option(short, long, hidden=True, expose_value=False, callback=check)(
            command
        )
    command = click.option(
        "-n",
        "--ne",
        type=click.IntRange(0, 2),
        default=0,
        expose_value=False,
        callback=_note_entities,
        help="As in CaboCha: 1 or 2 adds entities to CaboCha's formats.",
    )(command)
    command = click.option(
        "-O",
        "--output-layer",
        type=click.IntRange(OUTPUT_POS, OUTPUT_DEP),
        default=OUTPUT_DEP,
        help="As in CaboCha: stop at 1 words, 2 bunsetsu, 3 their head words, or 4 links.",
    )(command)
    return click.option(
        "-I",
        "--input-layer",
        type=click.IntRange(0, 3),
        default=0,
        help="As in CaboCha: 0 is raw text, 1 is MeCab's output, and 2 and 3 have bunsetsu too.",
    )(command)


def writer_for(format: str, output_layer: int) -> Writer | None:
    """None for a table."""
    name = CABOCHA_FORMATS[int(format)] if format in _NUMBERS else format
    marks = wants_entities(click.get_current_context())
    if marks and name in _WITHOUT_ENTITIES:
        raise click.UsageError(f"-n does not apply to {name}; {_WITHOUT_ENTITIES[name]}")
    if output_layer == OUTPUT_DEP:
        if name in DELIMITERS:
            return None
        return LineWriter(name, OUTPUT_DEP, marks) if format in _NUMBERS else Writer(name, marks)
    if name not in CABOCHA_FORMATS and (name, output_layer) != ("mecab", OUTPUT_POS):
        raise click.UsageError(f"-O{output_layer} writes CaboCha's lattice, not {format}")
    return LineWriter("cabocha", output_layer, marks)  # whatever -f says, as in CaboCha


def pipeline_for(
    input_layer: int,
    output_layer: int,
    models: "Models",
    user_words: "UserWordsLike",
    tokenizer: str | None,
) -> "Pipeline":
    if input_layer and (user_words or tokenizer):
        raise click.UsageError("--user-words and --tokenizer apply to raw text only (-I0)")
    from jpsk.pipeline import Pipeline

    only_tags = output_layer == OUTPUT_POS and not (input_layer or models)
    pipeline = Pipeline("tagger" if only_tags else "parser", models, user_words, tokenizer)
    named = set(pipeline.given).difference(*(each.stages for each in pipeline.adapted))
    if input_layer and named & {"segmenter", "tagger"}:
        raise click.UsageError("a segmenter or tagger model applies to raw text only (-I0)")
    return pipeline
