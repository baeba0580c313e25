import pytest

import jpsk


@pytest.mark.parametrize(
    ("words", "text", "kept"),
    [
        (["ふわとろ卵の森"], "昼にふわとろ卵の森へ行く", "ふわとろ卵の森"),
        (["青い鳥", "青い鳥の家"], "青い鳥の家に住む", "青い鳥の家"),
        (["赤い靴", "靴の店"], "赤い靴の店", "赤い靴"),
        (["スーパー猫Z"], "ｽｰﾊﾟｰ猫Ｚが来た", "ｽｰﾊﾟｰ猫Ｚ"),
        (["ねこ組。"], "ねこ組。の歌を聴く", "ねこ組。"),
        (["(^_^)"], "またね(^_^)", "(^_^)"),
        (["AI"], "MAILを送る", "MAIL"),
        (["20"], "1200円", "1200"),
        (["ラス"], "ガラスを割る", "ガラス"),
        (["http://example.jp/a"], "http://example.jp/bを見る", "http://example.jp/b"),
    ],
)
def test_the_word_that_is_kept(words, text, kept):
    found = jpsk.Segmenter(user_words=words).segment(text)
    assert kept in found
    (sentence,) = jpsk.Parser(user_words=words).parse(text)
    assert [token.text for token in sentence.tokens] == found


@pytest.mark.parametrize(
    ("given", "pos"),
    [
        ("", "名詞-普通名詞-一般"),
        ("固有名詞", "名詞-固有名詞-一般"),
        ("名詞,固有名詞,地域,一般", "名詞-固有名詞-地名-一般"),
        ("名詞-サ変接続", "名詞-普通名詞-サ変可能"),
        ("形容動詞", "形状詞-一般"),
    ],
)
def test_a_user_word_has_its_part_of_speech_and_reading(given, pos):
    token = jpsk.Tagger(user_words=[("猫の森", given, "ネコノモリ")]).tag("猫の森だ")[0]
    assert (token.text, token.pos, token.reading) == ("猫の森", pos, "ネコノモリ")


def test_user_words_come_from_a_file(tmp_path):
    path = tmp_path / "words.csv"
    path.write_bytes("\ufeff猫の森,固有名詞,ネコノモリ\r\n\r\n犬の海\r\n".encode())
    assert jpsk.Segmenter(user_words=path).segment("猫の森と犬の海") == ["猫の森", "と", "犬の海"]


def test_a_list_that_begins_with_the_reading_is_refused(tmp_path):
    path = tmp_path / "words.csv"
    path.write_text("ネコノモリ,固有名詞,猫の森\n", "utf-8")
    with pytest.raises(jpsk.InputError, match=":1: the reading 猫の森 has kanji"):
        jpsk.Segmenter(user_words=path)


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("", "empty"),
        ("New York", "white space"),
        ("あ" * 257, "more than 256"),
        (7, "is a string or"),
        (("猫", "名詞", "ネコ", "余り"), "is a string or"),
        (("猫", "noun"), "part of speech"),
        (("猫", "名詞", "ネ" * 256), "at most 255"),
        ("宛先a@example.jp", "URL or mail address"),
    ],
)
def test_a_bad_user_word_is_refused(word, cause):
    with pytest.raises(jpsk.InputError, match=cause):
        jpsk.Parser(user_words=[word])
