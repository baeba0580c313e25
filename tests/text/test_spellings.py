import unicodedata

import pytest

import jpsk


def analysis(text):
    def facts(token):
        base = None if token.pos.startswith("補助記号") else token.base  # a mark is its own base
        return token.normalized, token.pos, base, token.reading

    (sentence,) = jpsk.parse(text)
    return [(b.head and b.head.index, list(map(facts, b.tokens))) for b in sentence.bunsetsu]


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("デジタルカメラをバッグに入れた。", "ﾃﾞｼﾞﾀﾙｶﾒﾗをﾊﾞｯｸﾞに入れた｡"),
        ("2024年にDVDを15枚買った!", "２０２４年にＤＶＤを１５枚買った！"),
        ("「パン」を食べ、寝た。", "｢ﾊﾟﾝ｣を食べ､寝た｡"),
        ("ぶどうがどっさり届いた。", unicodedata.normalize("NFD", "ぶどうがどっさり届いた。")),
        ("日本の人口を調べた。", "\u2f47本の\u2f08\u2f1dを調べた。"),  # as PDF extracts have it
    ],
)
def test_every_spelling_gets_the_same_analysis_and_keeps_its_surface(usual, other):
    assert analysis(other) == analysis(usual)
    assert "".join(token.text for token in jpsk.tag(other)) == other


@pytest.mark.parametrize("tokenizer", ["jpsk", "fugashi"])
@pytest.mark.parametrize(
    "marked",
    [
        "資料は|https://example.jp/a/b?c=1&d=2#e|にある",
        "（|http://example.jp/wiki/A_(b)|）",
        "(|http://example.jp/a|)",
        "まず|www.example.co.jp|。",
        "see |https://example.jp/x|.",
        "宛先は|first.last+tag@mail.example.jp|です",
        "宛先は|ｉｎｆｏ＠ｅｘａｍｐｌｅ．ｊｐ|です",
        "☆|http://example.jp/a|☆→",
        "家族|👩\u200d👩\u200d👦|です",
        "🇫🇷|🇯🇵|🇮🇹",
        "いいね|👍🏽|👍",
        "前|\0|後",
        "前|\udc80|後",
        "前。|\udc80\u20e3|。後",
        " |\u094d\u0915|。",
    ],
)
def test_the_middle_is_one_token(marked, tokenizer):
    tokens = jpsk.Tagger(tokenizer=tokenizer).tag(marked.replace("|", ""))
    assert marked.split("|")[1] in [token.text for token in tokens]


@pytest.mark.parametrize(
    "number", ["1,234,567", "3.14", "１２：３０", "2024/01/02", "03-1234-5678"]
)
def test_a_number_with_separators_stays_in_one_bunsetsu(number):
    (sentence,) = jpsk.parse(f"紙に{number}と書いた。")
    assert any(number in b.text for b in sentence.bunsetsu)
