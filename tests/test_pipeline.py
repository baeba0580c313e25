import ast
import pickle
from pathlib import Path

import pytest
import tiny_corpus
from hypothesis import example, given
from hypothesis import strategies as st

import jpsk
from jpsk.pipeline import PIECE, Pipeline
from jpsk.training import evaluate, read_corpus, train_parser, train_segmenter

RELEASED = Path(__file__).with_name("released") / "format-1"
SEGMENTER, TAGGER, PARSER = (RELEASED / f"{kind}.npz" for kind in ("segmenter", "tagger", "parser"))
TEXT = "ヌゴポスが図書館で写真を見た。"


@pytest.fixture(scope="module")
def trees(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "trees.knp"
    path.write_text(tiny_corpus.knp(), "utf-8")
    return read_corpus(path)


def words(parser):
    return [token.text for token in parser.parse(TEXT)[0].tokens]


@pytest.mark.parametrize("models", [SEGMENTER, [PARSER, SEGMENTER], (SEGMENTER, TAGGER, PARSER)])
def test_a_users_segmenter_feeds_the_parser(models):
    parser = jpsk.Parser(model=models)
    assert words(parser) == jpsk.Segmenter(SEGMENTER).segment(TEXT) != jpsk.segment(TEXT)
    assert pickle.loads(pickle.dumps(parser)).parse(TEXT) == parser.parse(TEXT)


def test_each_model_replaces_only_its_own_stage():
    bundled, mixed = Pipeline("parser").models, Pipeline("parser", [TAGGER]).models
    assert [kind for kind in bundled if mixed[kind] is not bundled[kind]] == ["tagger"]


def test_a_parser_is_trained_on_the_users_own_tokens(trees, tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(tiny_corpus.NOUNS), "utf-8")
    segmenter = train_segmenter(trees, word_list=tmp_path / "words.txt", C=1)
    parser = train_parser(trees, model=segmenter, C=0.1)
    assert evaluate(segmenter, trees)["word_f1"].value == 100
    assert evaluate(jpsk.Parser([segmenter, parser]), trees.sentences)["dependency_f1"].value == 100


@pytest.mark.parametrize(
    ("kind", "options", "cause"),
    [
        ("Segmenter", {"model": TAGGER}, "a tagger model, not a segmenter model"),
        ("Tagger", {"model": [SEGMENTER, PARSER]}, "parser model, not a segmenter or tagger model"),
        ("Parser", {"model": RELEASED / "svm.npz"}, "a support-vector model, not a segmenter"),
        ("Parser", {"model": [PARSER, SEGMENTER, PARSER]}, "a second parser model"),
        ("Parser", {"model": SEGMENTER, "tokenizer": "fugashi"}, "needs the jpsk tokenizer"),
    ],
)
def test_models_that_cannot_work_together_are_refused(kind, options, cause):
    with pytest.raises(jpsk.ModelError, match=cause):
        getattr(jpsk, kind)(**options)


def test_no_segmenter_can_feed_a_parser_of_gold_tokens(trees):
    with pytest.raises(jpsk.ModelError, match="no segmenter can feed it"):
        jpsk.Parser([SEGMENTER, train_parser(trees, tokens="gold", C=0.1)])


@pytest.mark.parametrize("tokenizer", ["jpsk", "fugashi"])
@pytest.mark.parametrize("unit", ["猫が本を読んだ。", "猫が本を読み、"])
def test_windows_share_out_a_long_text_with_no_row_left_over(unit, tokenizer):
    text = unit * (PIECE // 3)
    batches = list(Pipeline("parser", tokenizer=tokenizer).batches([text]))
    assert len(batches) > 2
    assert "".join(batch.text for batch in batches) == text
    for batch in batches:
        last = batch.sentences[-1]
        assert (
            last["token_stop"] == len(batch.tokens) == len(batch.words.starts) == len(batch.order)
        )
        assert last["bunsetsu_stop"] == len(batch.bunsetsu)


def imports_of(package):
    for path in (Path(jpsk.__file__).parent / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("jpsk."):
                yield node.module.split(".")[1]


@pytest.mark.parametrize(
    ("package", "below"),
    [("text", []), ("kernel", []), ("grammar", ["text", "trees"])],
)
def test_the_lower_packages_import_nothing_above_them(package, below):
    plumbing = {"cache", "errors", "files", "jit", "lazy", "progress"}
    assert set(imports_of(package)) - plumbing - set(below) == {package}


@given(st.text("猫が鳴くた一本３0,（）「」。？w^ \t\nAコー😀\u3099", max_size=300), st.booleans())
@example("9,999" * 51, True)
@example("", True)
def test_a_short_text_gets_what_a_batch_would(text, split):
    parser = jpsk.Parser()
    short, (usual,) = parser.parse(text, split), parser.parse_many([text], split)
    parser.parse("次の文が前の結果を上書きしてはいけない。")
    assert short == usual

    def read(sentences):
        return [([(b.text, b.head) for b in s.bunsetsu], s.long_words) for s in sentences]

    assert read(short) == read(usual)
    assert jpsk.tag(text) == jpsk.Tagger().tag_many([text])[0]
    assert jpsk.segment(text) == [text[start:end] for start, end in jpsk.Segmenter().spans(text)]


def test_readings_too_long_for_a_short_texts_room():
    (token, *_) = jpsk.Tagger(user_words=[("猫", "名詞", "ニャ" * 100)]).tag("猫、" * 100)
    assert token.reading == "ニャ" * 100


@pytest.mark.parametrize("join_lines", [False, True])
def test_tokens_made_by_columns_are_those_made_one_by_one(join_lines):
    tagger = jpsk.Tagger(user_words=[("犬", "名詞", "イヌ", "い\nぬ")])
    texts = ["サーバが落\nちた。 犬も😀", "", " 1,000円（税込）"]
    alone = [tagger.tag(text, join_lines=join_lines) for text in texts]
    assert tagger.tag_many(texts * 40, join_lines=join_lines) == alone * 40
