import pytest

import jpsk
from jpsk.grammar.inflection import inflect
from jpsk.lexicon.entries import entries_of
from jpsk.text.units import fold_words

PLACE = "名詞-固有名詞-地名-一般"


def analysis(token):
    return token.text, token.pos, token.base, token.reading


@pytest.mark.parametrize(
    ("words", "text", "first"),
    [
        (["東京"], "東京へ", ("東京", PLACE, "東京", "トウキョウ")),
        ([("東京", "名詞")], "東京へ", ("東京", PLACE, "東京", "トウキョウ")),
        ([("東京", "", "とんきん")], "東京へ", ("東京", PLACE, "東京", "トンキン")),
        ([("東京", "姓")], "東京へ", ("東京", "名詞-固有名詞-人名-姓", "東京", "トウキョウ")),
        ([("東京", "名詞,一般")], "東京へ", ("東京", "名詞-普通名詞-一般", "東京", "トウキョウ")),
        (
            [("東京", "", "エド"), ("東京", "", "トンキン"), "東京"],
            "東京へ",
            ("東京", PLACE, "東京", "トンキン"),
        ),
        (
            [("スタバ", "固有名詞", "スタバ", "スターバックス")],
            "ｽﾀﾊﾞへ",
            ("ｽﾀﾊﾞ", "名詞-固有名詞-一般", "スターバックス", "スタバ"),
        ),
        ([("𠮟る", "動詞", "シカル")], "𠮟った", ("𠮟っ", "動詞-一般", "𠮟る", "シカッ")),
        ([("空く", "動詞", "スク")], "空いた", ("空い", "動詞-一般", "空く", "スイ")),
        (["20"], "20円", ("20", "名詞-数詞", "20", "ニジュウ")),
        (["エモい"], "エモが好き", ("エモ", "名詞-普通名詞-一般", "エモ", "エモ")),
    ],
)
def test_only_the_given_fields_change(words, text, first):
    assert analysis(jpsk.Tagger(user_words=words).tag(text)[0]) == first


def test_listing_known_words_changes_no_token():
    text = "彼は東京で本を読み、人のいない方へ走って行った。早く見たい。"
    words = [
        *jpsk.segment(text),
        *((verb, "動詞") for verb in ("読む", "いる", "走る", "行く", "見る")),
    ]
    assert jpsk.Tagger(user_words=words).tag(text) == jpsk.tag(text)


@pytest.mark.parametrize(
    ("word", "base", "kind", "marked"),
    [
        (
            ("バズる", "動詞"),
            "バズる",
            "五段-ラ行",
            "バズっ|た バズっ|て バズら|ない バズり|ます バズれ|ば バズろう|"
            " バズる|人 バズら|せる バズん|ない",
        ),
        ("バズる", "バズれる", "下一段-ラ行", "バズれ|ない バズれる|"),
        (
            ("バズっ", "動詞-自立", "バズッ", "バズる", "五段・ラ行", "連用タ接続"),
            "バズる",
            "五段-ラ行",
            "バズっ|た バズら|ない",
        ),
        (("タピる", "動詞"), "タピる", "五段-ラ行", "タピっ|た タピり|たい"),
        (("ゾロめく", "動詞"), "ゾロめく", "五段-カ行", "ゾロめい|た ゾロめか|ない"),
        (
            ("沼落ちる", "動詞"),
            "沼落ちる",
            "上一段-タ行",
            "沼落ち|た 沼落ち|ない 沼落ちれ|ば 沼落ちよう|",
        ),
        (("ガチしゃべる", "動詞", "", "", "五段"), "ガチしゃべる", "五段-ラ行", "ガチしゃべっ|た"),
        (
            ("コピペする", "動詞"),
            "コピペする",
            "サ行変格",
            "コピペし|た コピペさ|れる コピペすれ|ば",
        ),
        (
            ("エモい", "形容詞"),
            "エモい",
            "形容詞",
            "エモかっ|た エモく|ない エモけれ|ば エモ|さ エモい|曲",
        ),
    ],
)
def test_a_verb_or_adjective_is_found_in_every_form(word, base, kind, marked):
    tagger = jpsk.Tagger(user_words=[word])
    for form, _, rest in (each.partition("|") for each in marked.split()):
        token = tagger.tag(f"それが{form}{rest}。")[2]
        assert (token.text, token.base, token.inflection_type) == (form, base, kind)


def test_a_form_has_its_own_name_and_reading():
    tagger = jpsk.Tagger(user_words=[("沼る", "動詞", "ヌマル")])
    tokens = [tagger.tag(text)[0] for text in ("沼った", "沼らない", "沼れば", "沼る人")]
    assert [(token.reading, token.inflection_form) for token in tokens] == [
        ("ヌマッ", "連用形-促音便"),
        ("ヌマラ", "未然形-一般"),
        ("ヌマレ", "仮定形-一般"),
        ("ヌマル", "連体形-一般"),
    ]


@pytest.mark.parametrize(
    "verb",
    [
        "書く:五段-カ行",
        "行く:五段-カ行",
        "泳ぐ:五段-ガ行",
        "話す:五段-サ行",
        "立つ:五段-タ行",
        "死ぬ:五段-ナ行",
        "遊ぶ:五段-バ行",
        "読む:五段-マ行",
        "走る:五段-ラ行",
        "笑う:五段-ワア行",
        "起きる:上一段-カ行",
        "食べる:下一段-バ行",
        "する:サ行変格",
        "論ずる:サ行変格",
        "来る:カ行変格",
        "くる:カ行変格",
        "寒い:形容詞",
    ],
)
def test_the_forms_are_those_of_the_dictionary(verb):
    plain, kind = verb.split(":")
    forms = inflect(plain, kind)
    assert len(forms) > 7
    for (name, _), entries in zip(
        forms, entries_of(fold_words([s for _, s in forms])), strict=True
    ):
        assert (kind, name) in [entry.tag[1:] for entry in entries]
