"""The content and function words of bunsetsu whose file marks none."""

import pytest

import jpsk
from jpsk import formats


@pytest.mark.parametrize(
    "text", ["「東京大学」の学生が勉強している。", "男の子は、雨が降るかもしれないと言った。"]
)
def test_knp_is_read_with_those_that_the_parser_gives(text):
    def places(sentence):
        return [(b.content_word.start, b.function_word.start) for b in sentence.bunsetsu]

    (given,) = jpsk.parse(text)
    (read,) = formats.loads(formats.dumps(given, "knp"), "knp")
    assert places(read) == places(given)
