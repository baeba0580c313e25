import pickle
import shutil
import subprocess
import sys

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st

import jpsk
from jpsk.formats import dumps
from jpsk.integrations import spacy_pipeline
from jpsk.pipeline import BUNDLED, PIECE

WORD = "もちふわ食パン"
TEXT = f"太郎は{WORD}を買った。猫が鳴く。"


@pytest.fixture(scope="module")
def nlp():
    return spacy_pipeline(user_words=[WORD])


def links(doc):
    return [
        (span.start_char, span.end_char, span.label_, span._.probability, head and head.start_char)
        for span in doc.spans["bunsetsu"]
        for head in [span._.head_bunsetsu]
    ]


@given(text=st.text("猫が本を読んだ。（）「」  \n\t\u3000\ufeff\0𠮷a", max_size=40))
def test_docs_are_lossless_and_agree_with_the_parser(nlp, text):
    doc, sentences = nlp(text), jpsk.parse(text)
    assert doc.text == text
    assert links(doc) == [
        (b.start, b.end, b.label, b.probability, b.head and b.head.start)
        for sentence in sentences
        for b in sentence.bunsetsu
    ]
    if sentences:
        firsts = [next(t.idx for t in each if t.pos_ != "SPACE") for each in doc.sents]
        assert firsts == [sentence.start for sentence in sentences]


@pytest.mark.parametrize("text", ["太郎は赤い本を読んだ。", "猫と犬について 話した。"])
def test_words_agree_with_conllu(nlp, text):
    (words,) = conllu.parse(dumps(jpsk.parse(text), "conllu"))
    assert [
        (t.text, t.lemma_, t.pos_, t.tag_, t.dep_.lower(), t.head.i + 1) for t in nlp(text)
    ] == [
        (w["form"], w["lemma"], w["upos"], w["xpos"], w["deprel"], w["head"] or w["id"])
        for w in words
    ]


def test_bunsetsu_keep_their_own_heads_where_the_words_have_others(nlp):
    doc = nlp("猫と犬について話した。")
    assert [(t.text, t.dep_, t.head.text) for t in (doc[2], doc[4])] == [
        *[("犬", "conj", "猫"), ("つい", "fixed", "に")]
    ]
    heads = [span._.head_bunsetsu for span in doc.spans["bunsetsu"]]
    assert [head and head.text for head in heads] == ["犬に", "ついて", "話した。", None]
    assert doc[:1]._.head_bunsetsu.text == "話した。"


def test_entities_are_those_of_the_sentences(nlp):
    text = " 山田  太郎さんは東京に住む。\n\n3月5日に500円払った。"
    entities = [(e.start, e.end, e.label) for each in jpsk.parse(text) for e in each.entities]
    assert len(entities) >= 4
    assert [(span.start_char, span.end_char, span.label_) for span in nlp(text).ents] == entities


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("この新しい本は太郎の妹が買った。", "この新しい本 太郎 妹"),
        ("とても静かな部屋で日本語能力試験を受けた。", "とても静かな部屋 日本語能力試験"),
        ("背が高い人が、母の焼いたケーキを3個食べた。", "背 人 母 ケーキ 3個"),
        ("猫と犬について勉強する。", "猫 犬"),
        ("「銀河鉄道」を「新潮」社が出した。", "銀河鉄道 「新潮」社"),
        ("", ""),
    ],
)
def test_noun_chunks_are_noun_phrases(nlp, text, phrases):
    assert [span.text for span in nlp(text).noun_chunks] == phrases.split()


def test_a_text_longer_than_a_batch(nlp):
    text = ("猫が鳴く。" + " " * 200 + "\n") * (PIECE // 100)
    doc = nlp(text)
    assert doc.text == text
    assert [span.text for span in doc.spans["bunsetsu"]] == ["猫が", "鳴く。"] * (PIECE // 100)


def everything(doc):
    features = [(token.norm_, str(token.morph)) for token in doc]
    return doc.to_json(), features, list(doc.user_data.items())


@pytest.mark.parametrize("join_lines", [False, True])
def test_pipe_gives_the_docs_of_single_calls(join_lines):
    nlp = spacy_pipeline(join_lines=join_lines)
    texts = ["\n猫が\n鳴く", TEXT, "", " ", "\ufeff山田  太郎は 来た。\n", "\ud800", "\n絵\r\n本"]
    texts += ["犬だ。" + " " * PIECE + "東京だ。", *texts]
    docs = nlp.pipe(iter(texts), batch_size=9)
    assert list(map(everything, docs)) == [everything(nlp(text)) for text in texts]


def test_pipe_still_takes_all_that_spacy_allows():
    nlp = spacy_pipeline()
    made = nlp("犬だ。")
    given = [("猫だ。", 1), (made, 2), (made.to_bytes(), 3), ("鳥だ。", 4)]
    pairs = list(nlp.pipe(iter(given), as_tuples=True))
    assert [(doc[0].text, number) for doc, number in pairs] == [
        *zip("猫犬犬鳥", range(1, 5), strict=True)
    ]
    assert pairs[1][0] is made
    nlp.max_length = 3
    docs = nlp.pipe(["猫だ。", "長すぎる。"])
    assert next(docs).text == "猫だ。"
    with pytest.raises(ValueError, match="E088"):
        next(docs)
    nlp.make_doc = lambda text: nlp.tokenizer(text.strip())
    assert [doc.text for doc in nlp.pipe([" 猫 "])] == ["猫"]


def test_strings_that_a_memory_zone_freed_are_added_again():
    nlp, seen = spacy_pipeline(), []
    for _ in range(2):
        with nlp.memory_zone():
            seen += map(everything, nlp.pipe([TEXT]))
    assert seen == [everything(nlp(TEXT))] * 2


def test_a_lone_surrogate_is_replaced(nlp):
    assert nlp("猫\ud800だ").text == "猫\ufffdだ"


def test_a_saved_pipeline_loads_in_a_fresh_process(tmp_path):
    model = shutil.copy(BUNDLED / "parser.npz", tmp_path / "mine.npz")
    spacy_pipeline(model, [WORD]).to_disk(tmp_path / "nlp")
    model.unlink()
    script = (
        "import spacy, sys; doc = spacy.load(sys.argv[1])(sys.argv[2]); "
        "print(doc[2], doc.spans['bunsetsu'][1]._.head_bunsetsu)"
    )
    command = [sys.executable, "-X", "utf8", "-c", script, tmp_path / "nlp", TEXT]
    assert subprocess.check_output(command, encoding="utf-8").split() == [WORD, "買った。"]


def test_bytes_and_pickles_keep_user_words(nlp):
    for copy in spacy_pipeline().from_bytes(nlp.to_bytes()), pickle.loads(pickle.dumps(nlp)):
        assert copy(TEXT)[2].text == next(copy.pipe([TEXT]))[2].text == WORD


def test_two_processes_give_the_same_docs(nlp):
    texts = [TEXT, "", " 犬が  走る。\n"] * 3
    docs = list(nlp.pipe(texts, n_process=2, batch_size=2))
    assert [(d.to_json(), links(d)) for d in docs] == [
        (d.to_json(), links(d)) for d in map(nlp, texts)
    ]


def test_a_sentence_runs_on_over_a_line_break():
    assert len(list(spacy_pipeline()("妹が絵本を\n読んだ。").sents)) == 1
    joining = spacy_pipeline().from_bytes(spacy_pipeline(join_lines=True).to_bytes())
    doc = joining("絵\n本を読\nんだ。")
    assert [(token.text, token.lemma_) for token in list(doc)[:3:2]] == [
        ("絵\n本", "絵本"),
        ("読\nん", "読む"),
    ]


def test_norms_features_and_long_words():
    text = "ｻｰﾊﾞ管理者が\n\n読んだ"
    doc, (first, *_) = spacy_pipeline()(text), jpsk.tag("サーバー")
    assert (doc[0].norm_, str(doc[0].morph)) == (first.lemma, "Reading=サーバ")
    assert doc[-2].morph.to_dict() == {"Inflection": "五段-マ行;連用形-撥音便", "Reading": "ヨン"}
    assert [(span.text, span.label_) for span in doc.spans["long_words"]] == [
        (word.text, word.pos) for word in jpsk.tag(text, unit="long")
    ]
