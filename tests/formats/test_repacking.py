import random

import pytest

import jpsk
from jpsk.formats import FORMATS, write
from jpsk.trees.packing import pack, repacked, unpack, unpack_all

TEXTS = (
    "山田さんは（去年の3月に）東京へ 引っ越した。ｻｰﾊﾞが落ちた！",
    " 猫",
    "「行く？」と\n聞かれた。",
)


@pytest.mark.parametrize("with_other_tags", [False, True])
def test_sentences_of_several_batches_come_out_as_if_packed(with_other_tags, reading):
    pipeline = jpsk.Parser().pipeline
    batches = [*pipeline.batches(TEXTS), *pipeline.batches_of(TEXTS[0])]
    batches += [pack([reading])] * with_other_tags
    places = [(batch, number) for batch in batches for number in range(len(batch.sentences))]
    places += random.Random(0).choices(places, k=10)
    found, expected = repacked(places), pack(unpack(*place) for place in places)
    assert unpack_all(found) == unpack_all(expected)
    for format in FORMATS:
        assert write(found, format) == write(expected, format)


def test_no_sentences_make_an_empty_batch():
    assert unpack_all(repacked([])) == []
