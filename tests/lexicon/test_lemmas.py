from collections import Counter

import pytest

import jpsk
from jpsk.formats import dumps, loads
from jpsk.lexicon.lemmas import lemma_of
from jpsk.lexicon.unidic import Lexeme
from jpsk.training.spellings import Usage, spellings_from


def lemma_in(marked, **options):
    """Of the word between the bars."""
    before, word, after = marked.split("|")
    tokens = jpsk.Tagger(**options).tag(before + word + after)
    return {token.text: token.lemma for token in tokens}[word]


@pytest.mark.parametrize("tokenizer", ["jpsk", "fugashi"])
@pytest.mark.parametrize(
    ("lemma", "uses"),
    [
        ("引っ越し", ["来月、|引越し|します。", "|引っ越し|の日", "|引越|の日"]),
        ("サーバー", ["|サーバ|が落ちた", "|サーバー|が落ちた", "|ｻｰﾊﾞｰ|が落ちた"]),
        ("子供", ["|子ども|が来た", "|こども|が来た", "|子供|が来た"]),
        ("できる", ["家が|出来|た", "家が|でき|た"]),
        ("する", ["勉強を|し|た"]),
        ("国", ["この|國|の人"]),
        ("黒沢", ["|黒澤|さんが来た", "|黒沢|さんが来た"]),
    ],
)
def test_variants_share_a_lemma_that_is_fit_to_show(tokenizer, lemma, uses):
    assert {lemma_in(use, tokenizer=tokenizer) for use in uses} == {lemma}


@pytest.mark.parametrize(
    "uses",
    [
        ["|橋|を渡る", "|箸|を持つ", "|はし|を持つ"],
        ["写真を|撮る|", "皿を|取る|"],
        ["|伊藤|さん", "|伊東|さん"],
    ],
)
def test_different_words_stay_apart(uses):
    assert len(set(map(lemma_in, uses))) == len(uses)


def test_a_user_word_keeps_the_dictionarys_lemma_unless_it_has_its_own_base():
    assert lemma_in("|引越し|します", user_words=["引越し"]) == "引っ越し"
    assert lemma_in("|バズっ|た", user_words=[("バズる", "動詞")]) == "バズる"


@pytest.mark.parametrize("format", ["jsonl", "conllu"])
def test_lemmas_are_written_and_read_back(format):
    (sentence,) = loads(dumps(jpsk.parse("サーバを見た"), format), format)
    assert [token.lemma for token in sentence.tokens] == ["サーバー", "を", "見る", "た"]


def test_spellings_are_learned_from_use():
    def usage(**uses):
        counts = Counter(uses)
        return Usage(
            counts,
            Counter({k: n // 10 for k, n in uses.items()}),
            counts,
            Counter({("動詞", "五段"): 1}),
        )

    take, have = Lexeme("取る", "トル", False), Lexeme("有る", "アル", False)
    usages = {take: usage(取る=300, 撮る=200, 採る=8, 取れる=900), have: usage(ある=900, 有る=60)}
    table = spellings_from(usages, {lexeme: set(each.uses) for lexeme, each in usages.items()})
    found = {base: lemma_of(each, base, table) for each in usages for base in usages[each].uses}
    assert found == {
        **dict.fromkeys(["取る", "採る", "取れる"], "取る"),
        **{"撮る": "撮る", "ある": "ある", "有る": "ある"},
    }
