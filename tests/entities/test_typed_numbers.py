"""Numbers as people type them, in sentences that training has not seen."""

import random
from dataclasses import replace

import pytest

import jpsk
from jpsk import formats
from jpsk.pipeline import bundled_model

FRAMES = {
    "DATE": [
        "工事は{}に終わるそうです",
        "{}提出分の書類を確認した。",
        "有効期限 {}",
        "えっ、{}なの？",
    ],
    "TIME": ["バスは{}に出ます。", "{}集合でよろしく", "ラストオーダー {}", "毎日{}には寝てる"],
    "MONEY": ["この傘、{}だったよ", "{}を返金してもらった。", "駐車場代 {}", "たった{}で直った"],
    "PERCENT": ["利益が{}落ちた。", "{}の人が反対です", "進捗 {}", "ほぼ{}まで回復した"],
}


def typed(label, draw):
    year, month, day = draw.randint(1990, 2035), draw.randint(1, 12), draw.randint(5, 28)
    amount, hour = 10 * draw.randint(10, 3000), draw.randint(0, 23)
    return {
        "DATE": [f"{year}/{month}/{day}", f"{year}-{month:02}-{day:02}", f"{month}月{day}日"],
        "TIME": [f"{hour}:{day + 5}", f"{hour:02}:00", f"{hour}時{day}分"],
        "MONEY": [f"{amount:,}円", f"{amount}円", f"¥{amount:,}", f"${day}"],
        "PERCENT": [f"{3 * day}%", f"{day}.{month % 10}%"],
    }[label]


def widened(text):
    return text.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {ord("¥"): "￥"})


@pytest.mark.parametrize("spell", [str, widened])
@pytest.mark.parametrize("label", FRAMES)
def test_each_is_one_entity_of_its_class(label, spell):
    draw = random.Random(0)
    cases = [(f, spell(x)) for f in FRAMES[label] * 25 for x in typed(label, draw)]
    texts = [frame.format(number) for frame, number in cases]
    missed = [
        text
        for text, (_, number), found in zip(
            texts, cases, jpsk.Parser().parse_many(texts), strict=True
        )
        if (number, label) not in [(e.text, e.label) for each in found for e in each.entities]
    ]
    assert len(missed) <= 0.01 * len(cases), missed[::10]


@pytest.mark.parametrize(
    "text",
    [
        "連絡先は090-1234-5678です",
        "3対2で勝った",
        "3:10で負けた",
        "２１：１５で勝った",
        "比率は1:10です",
        "水と1:20の割合で混ぜる",
        "1,200個を出荷した",
        "3時間も並んだ",
        "2.5kgある",
    ],
)
def test_other_numbers_are_not_entities(text):
    assert jpsk.parse(text)[0].entities == ()


@pytest.mark.parametrize("text", ["3:10で終わる", "3:10で勝手に切れた", "試合は3:10から"])
def test_a_time_that_looks_like_a_score(text):
    assert [(e.text, e.label) for e in jpsk.parse(text)[0].entities] == [("3:10", "TIME")]


def test_plain_forms_are_entities_whatever_the_model_says():
    model = bundled_model("entities")
    never = model.spans.pairs._replace(bias=model.spans.pairs.bias - 1000)
    parser = jpsk.Parser(model=replace(model, spans=replace(model.spans, pairs=never)))
    (sentence,) = parser.parse("明日、東京で2024/4/1の9:00に¥500と1,980円の50%を3個")
    assert [e.text for e in sentence.entities] == ["2024/4/1", "9:00", "¥500", "1,980円", "50%"]


def test_a_date_among_mecabs_tags():
    tagged = formats.dumps(jpsk.parse("山田太郎は4月1日に"), "mecab")
    assert [e.text for e in formats.loads(tagged, "mecab")[0].entities] == ["山田太郎", "4月1日"]
