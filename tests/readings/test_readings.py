import gzip
from dataclasses import replace

import numpy as np
import pytest

import jpsk
from jpsk.errors import ModelError
from jpsk.pipeline import Pipeline
from jpsk.readings.corpora import read_readings
from jpsk.readings.explain import explain_reading
from jpsk.readings.scoring import are_right
from jpsk.readings.silence import mark_silent


def shares(text, tagger=jpsk):
    return "|".join(token.reading for token in tagger.tag(text))


@pytest.fixture(scope="module")
def by_rules():
    return jpsk.Tagger(replace(jpsk.Tagger().model, readings=None))


NUMBERS = """
    6本 ロッ|ポン    三匹 サン|ビキ    ３００杯 サンビャッ|パイ    何百匹 ナンビャッ|ピキ
    4分間 ヨン|プンカン    8冊 ハッ|サツ    10km ジュッ|キロメートル    6ヶ月 ロッ|カゲツ
    8つ ヤッ|ツ    2皿 フタ|サラ    4人 ヨ|ニン    21人 ニジュウイチ|ニン    二十歳 ハタ|チ
    8日 ヨウ|カ    24日 ニジュウヨッ|カ    18日 ジュウハチ|ニチ    1日3回 イチ|ニチ|サン|カイ
    9月1日(火) ク|ガツ|ツイ|タチ||カ|    07時05分 シチ|ジ|ゴ|フン    3分の2 サン|ブン|ノ|ニ
    3,680円 サンゼン||ロッピャクハチジュウ|エン    1100 センヒャク    23 ニジュウサン
    1000万円 イッセン|マン|エン    100000001 イチオクイチ    8兆 ハッ|チョウ    0 ゼロ
    10.25 ジュッ|テン|ニゴ    0.5 レイ|テン|ゴ    1,2 イチ||ニ    0089 ゼロゼロハチキュウ
    9876543210 キュウハチナナロクゴヨンサンニイチゼロ    9:00 ク|ジ|    4:10 ヨ|ジ|ジュップン
    2004/4/20 ニセンヨ|ネン|シ|ガツ|ハツカ    03-12-1000 ゼロサン||イチニ||イチゼロゼロゼロ
"""
WORDS = "ｽﾞｳﾞｫﾙ ズヴォル    JQXZ ジェーキューエックスゼット    保険会社 ホケン|ガイシャ"


def cases(listed):
    return list(zip(listed.split()[::2], listed.split()[1::2], strict=True))


@pytest.mark.parametrize(("text", "wanted"), cases(NUMBERS + WORDS))
def test_grammar_needs_no_model(by_rules, text, wanted):
    assert shares(text) == shares(text, by_rules) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("一九八四年", "センキュウヒャクハチジュウヨネン"),
        ("9人", "キュウニン"),
        ("1日中", "イチニチジュウ"),
        ("午後3時頃、地震が", "ゴゴサンジゴロジシンガ"),
        ("中二の頃", "チュウニノコロ"),
        ("2箱", "フタハコ"),
        ("来月の1日", "ライゲツノツイタチ"),
        ("十一人", "ジュウイチニン"),
        ("二、三日", "ニサンニチ"),
        ("お父さんとお姉さん", "オトウサントオネエサン"),
        ("私は何を食べようか", "ワタシハナニヲタベヨウカ"),
        ("それは何ですか", "ソレハナンデスカ"),
        ("あの方は早い方がいいと言う", "アノカタハハヤイホウガイイトイウ"),
        ("地元の方に駅の方を案内された", "ジモトノカタニエキノホウヲアンナイサレタ"),
        ("箱の中を調査中だ", "ハコノナカヲチョウサチュウダ"),
        ("あの人はドイツ人だ", "アノヒトハドイツジンダ"),
    ],
)
def test_context(text, wanted):
    assert shares(text).replace("|", "") == wanted


def test_strings_grow_to_fit_and_keep_base_forms_and_lemmas():
    line = "私が777777777777個と" + "7" * 300 + "を引越しした。"
    tokens = jpsk.tag(line * 20)
    assert [token[3:] for token in tokens] == [token[3:] for token in jpsk.tag(line)] * 20
    assert (tokens[0].base, tokens[0].lemma, tokens[2].base) == ("私", "私", "7" * 12)
    assert tokens[5].reading == "ナナ" * 300


@pytest.mark.parametrize(
    ("tokenizer", "silent"), [("jpsk", [",", "000", "，", "００"]), ("fugashi", [])]
)
def test_the_silent_parts_of_numbers(tokenizer, silent):
    batch = Pipeline("tagger", tokenizer=tokenizer).tagged(["1,000と２，５００と9:００に1,2と,000"])
    mark_silent(batch.codes, batch.tokens, marks := np.empty(len(batch.tokens), bool))
    assert [batch.text[each["start"] : each["end"]] for each in batch.tokens[marks]] == silent


def test_a_number_ends_with_its_text():
    tagged = jpsk.Tagger().tag_many(["1", "本"])
    assert [token.reading for tokens in tagged for token in tokens] == ["イチ", "ホン"]


@pytest.mark.parametrize(
    ("word", "reading", "text"),
    [
        ("私", "ワタクシ", "私は行く"),
        ("会社", "カイシャ", "保険会社"),
        ("本", "ホン", "1本"),
        ("109", "マルキュー", "109回"),
        ("母", "ハハ", "お母さん"),
    ],
)
def test_the_users_reading_wins(tmp_path, word, reading, text):
    (path := tmp_path / "words.csv").write_text(f"{word},名詞,{reading}\n", "utf-8")
    assert reading in shares(text, jpsk.Tagger(user_words=path)).split("|")


def test_an_unknown_word_gets_a_guess():
    tagger = jpsk.Tagger(user_words=["電脳遊戯館", "ぽよゝん", "qzx"])
    assert shares("電脳遊戯館とぽよゝんとqzx", tagger) == "デンノウユウギカン|ト|ポヨヨン|ト|"


def test_a_choice_is_explained_by_its_subsets():
    text = "早い方がいい"
    explanations = explain_reading(text, 2)
    for _, score, reasons in explanations:
        assert sum(reason.weight for reason in reasons) == pytest.approx(score)
        assert any("word[-1]=早い" in str(reason) for reason in reasons)
    question, score, _ = max(explanations, key=lambda each: each.score)
    assert question.split()[3 if score > 0 else 6].strip("?") == "ホウ"
    assert explain_reading(text, 3) == []


def test_training_and_the_file(tmp_path, monkeypatch):
    from jpsk.lexicon import unidic
    from jpsk.readings.training import train_readings

    few = unidic.Entries(None, ["猫", "舌", "猫舌"], [], ["ネコ", "シタ", "ネコジタ"], [])
    jpsk.tag("猫")  # the lexicon is built before the patch, which only saves time
    monkeypatch.setattr(unidic, "read_entries", lambda: few)
    lines = ["｜猫《にゃあ》が｜鳴く《なく》", "｜猫《ねこ》を｜見《み》た"] * 20
    (path := tmp_path / "mine.txt").write_text("\n".join([*lines, "｜犬専用《わんよう》"]), "utf-8")
    readings = train_readings(read_readings(path))
    replace(jpsk.Tagger().model, readings=readings).save(saved := tmp_path / "tagger.npz")
    tagger = jpsk.Tagger(saved)
    assert [shares(text, tagger)[:3] for text in ("猫がいる", "猫を飼う")] == ["ニャア", "ネコ|"]

    rivals = readings.learned.rivals.copy()
    rivals["kana"] = len(readings.learned.kana)
    damaged = replace(readings, learned=readings.learned._replace(rivals=rivals))
    replace(tagger.model, readings=damaged).save(tmp_path / "damaged.npz")
    with pytest.raises(ModelError, match="readings"):
        jpsk.Tagger(tmp_path / "damaged.npz")


def test_readings_change_nothing_else(by_rules):
    text = ["私は4月1日に、日本の貿易会社へ3人で行った。"]
    ours, plain = Pipeline("tagger").tagged(text), by_rules.pipeline.tagged(text)
    fields = ["start", "end", "tag", "left", "right"]
    assert np.array_equal(ours.tokens[fields], plain.tokens[fields])


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("a.txt.gz", "\ufeff｜東京《とうきょう》へ\r\n\r\n", "utf-8"),
        ("a.txt.gz", "ROHAN4600_1:東京(とうきょう)へ。,トウキョウエ。\n", "utf-8"),
        ("a.tsv.gz", "BASIC5000_1\t東京へ。\tとーきょーえ\n", "utf-8"),
        ("edict.gz", "東京へ [とうきょうへ] /(n) x/\n東京へ [とうけいへ] /(ok) (n) x/\n", "euc_jp"),
    ],
)
def test_each_kind_of_file_is_read_and_scored(tmp_path, name, content, encoding):
    (tmp_path / name).write_bytes(gzip.compress(content.encode(encoding)))
    found = [[("東京", reading), ("へ", "ヘ")] for reading in ("トウキョウ", "トウケイ")]
    assert are_right(read_readings(tmp_path / name) * 2, found) == [True, False]
