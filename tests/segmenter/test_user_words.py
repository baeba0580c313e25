import re
from collections import Counter
from itertools import compress

import pytest

import jpsk
from jpsk.formats.corpus import read_corpus
from jpsk.lexicon.entries import entry_ranges
from jpsk.text.units import fold_words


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
        (["パン"], "パンダを見る", "パンダ"),
        (["もちふわ食パン極", "蔵前堂"], "蔵前堂でもちふわ食パン極を買う", "もちふわ食パン極"),
        (["猫の森", "森林公園前"], "猫の森林公園前", "森林公園前"),
        (["青い鳥", "青い鳥の家"], "青い鳥の家族", "青い鳥"),
        (["ちいかわ"], "それでもちいかわがすき", "ちいかわ"),
        (["メビューム"], "必殺メビュームシュートだ", "メビューム"),
        (["には"], "庭には木がある", "には"),
        (["かに"], "かにを食べる", "かに"),
        (["http://example.jp/a"], "http://example.jp/bを見る", "http://example.jp/b"),
    ],
)
def test_the_word_that_is_kept(words, text, kept):
    found = jpsk.Segmenter(user_words=words).segment(text)
    assert kept in found
    (sentence,) = jpsk.Parser(user_words=words).parse(text)
    assert [token.text for token in sentence.tokens] == found


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (["京都", "いか", "かに"], "東京都に行かないか。たしかに安い。"),
        (["京都府", "京都市"], "東京都府中市と東京都市大学"),
        (["はし", "かに"], "私はしないが、何かに使う"),
        (["いの", "演"], "狭いのに出演した"),
    ],
)
def test_a_chance_match_changes_nothing(words, text):
    assert jpsk.Segmenter(user_words=words).segment(text) == jpsk.segment(text)


def in_dictionary(words):
    return entry_ranges(fold_words(words))[1] > 0


def test_listing_the_commonest_words_changes_few_cuts(raw_lines):
    text = "\n".join(raw_lines)
    ranked = [word for word, _ in Counter(jpsk.segment(text)).most_common(2000)]
    commonest = list(compress(ranked, in_dictionary(ranked)))[:1000]
    plain, listed = (
        {start for start, _ in jpsk.Segmenter(user_words=words).spans(text)}
        for words in ([], commonest)
    )
    assert len(commonest) == 1000 and len(plain ^ listed) < 0.001 * len(plain)


def test_listed_words_that_the_dictionary_lacks_are_found(shared):
    sentences, _ = read_corpus(sorted((shared / "corpora" / "gsd").glob("*.conllu.gz")))
    surfaces = sorted({word for sentence in sentences for word in sentence.surfaces()})
    # GSD spells out some acronyms, as H|E, but a listed letter must not cut up every Latin word.
    lacking = {
        word
        for word in compress(surfaces, ~in_dictionary(surfaces))
        if not re.fullmatch("[A-Za-z0-9]", word)
    }
    segmenter, found = jpsk.Segmenter(user_words=sorted(lacking)), []
    for sentence in sentences:
        spans = segmenter.spans(sentence.text)
        words = zip(sentence.words, sentence.surfaces(), strict=True)
        found += [(word.start, word.end) in spans for word, text in words if text in lacking]
    assert len(found) > 4000 and sum(found) >= 0.99 * len(found)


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
        (("", "名詞"), "empty"),
        ("あ" * 257, "more than 256"),
        (7, "is a string or"),
        (("猫", "名詞", 3), "is a string or"),
        (("猫", "noun"), "part of speech"),
        (("猫", "名詞", "ネ" * 256), "at most 255"),
    ],
)
def test_a_bad_user_word_is_refused(word, cause):
    with pytest.raises(jpsk.InputError, match=cause):
        jpsk.Parser(user_words=[word])


@pytest.mark.parametrize(
    ("word", "cause"), [("New York", "white space"), ("宛先a@example.jp", "URL or mail address")]
)
def test_a_word_that_no_token_can_be_is_reported_alone(word, cause, caplog):
    assert jpsk.Segmenter(user_words=[word, "猫の森"]).segment("猫の森だ") == ["猫の森", "だ"]
    (message,) = caplog.messages
    assert word in message and cause in message
