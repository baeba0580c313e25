"""JSON Lines: one object for each sentence."""

from functools import lru_cache

from jpsk.formats.fields import Fields
from jpsk.formats.styles import Style
from jpsk.formats.templates import Choice, Each, Number, Phrases, Template, Text, When, styled
from jpsk.jit import Array
from jpsk.trees.tags import Tag, TagSet


@lru_cache(maxsize=8)
def _tag_members(tags: TagSet) -> Phrases:
    return Phrases(
        "".join(
            f',"{name}":"{styled(value, Style.JSON)}"'
            for name, value in zip(Tag._fields, tag, strict=True)
        )
        for tag in tags.tags
    )


def _span(columns: Fields, starts: Array, stops: Array, origins: Array) -> Template:
    start, end = columns.offsets(starts, stops, origins)
    return [
        *('"text":"', Text(starts, stops, Style.JSON), '"'),
        *(',"start":', Number(start), ',"end":', Number(end)),
    ]


def _token(columns: Fields) -> Template:
    origins = columns.sentences["origin"]
    return [
        When(~(columns.begins_bunsetsu | columns.begins_sentence), [","]),
        *("{", *_span(columns, columns.start, columns.end, origins[columns.sentence_of_token])),
        Choice(_tag_members(columns.batch.tags), columns.tag),
        *(',"base":"', columns.base(Style.JSON), '","reading":"', columns.reading(Style.JSON)),
        *('","lemma":"', columns.lemma(Style.JSON), '"}'),
    ]


def template(columns: Fields, long: Fields | None = None) -> Template:
    origins, rows, token = columns.sentences["origin"], columns.bunsetsu, _token(columns)
    bunsetsu: Template = [
        When(columns.index > 0, [","]),
        *("{", *_span(columns, *columns.bunsetsu_span, origins[columns.sentence_of_bunsetsu])),
        *(',"head":', When(rows["head"] < 0, ["null"])),
        When(rows["head"] >= 0, [Number(rows["head"])]),
        *(',"label":"', columns.label, '","probability":', columns.probability()),
        *(',"content_word":', columns.word_place("content")),
        *(',"function_word":', columns.word_place("function")),
        *(',"tokens":[', Each(rows["first_token"], rows["token_stop"], token), "]}"),
    ]
    long_words: Template = [',"long_words":[', long.each_token(_token(long)), "]"] if long else []
    return [
        *('{"line":', columns.line, ","),
        *_span(columns, *columns.sentence_span, origins * columns.has_tokens),
        *(',"bunsetsu":[', columns.each_bunsetsu(bunsetsu), "]"),
        When(columns.only_tagged, [',"tokens":[', columns.each_token(token), "]"]),
        *long_words,
        "}\n",
    ]
