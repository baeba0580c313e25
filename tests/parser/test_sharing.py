"""One segmenter or parser among threads and processes."""

import multiprocessing
import os
import pickle
import subprocess
import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import jpsk

TEXTS = [f"猫の森で{n}匹の犬が{'とても' * (n % 7)}速く走った。" * (1 + n % 20) for n in range(120)]
WORDS = [("猫の森", "固有名詞", "ネコノモリ")]


def test_threads_get_the_serial_results():
    calls = (
        jpsk.Segmenter(user_words=WORDS).segment,
        jpsk.Parser(user_words=WORDS).parse,
        jpsk.Parser(tokenizer="fugashi").parse,
    )
    with ThreadPoolExecutor(4) as pool:
        for call in calls:
            assert list(pool.map(call, TEXTS)) == list(map(call, TEXTS))


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_other_processes_get_the_same_results(method):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this system cannot {method}")
    parser = jpsk.Parser(user_words=WORDS)
    expected = parser.parse_many(TEXTS[:3])
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert list(pool.map(parser.parse, TEXTS[:3])) == expected


@pytest.mark.parametrize(
    ("kind", "method"), [("Segmenter", "segment"), ("Tagger", "tag"), ("Parser", "parse")]
)
def test_a_pickle_is_small_and_has_the_user_words(kind, method):
    original = getattr(jpsk, kind)(user_words=WORDS)
    data = pickle.dumps(original)
    assert len(data) < 1000
    assert getattr(pickle.loads(data), method)(TEXTS[0]) == getattr(original, method)(TEXTS[0])


def test_results_outlive_later_calls():
    (sentence,) = jpsk.parse("鳥が鳴いた。")
    jpsk.Parser().parse_many(TEXTS)
    assert [token.base for token in sentence.tokens] == ["鳥", "が", "鳴く", "た", "。"]


def test_a_thousand_parsers_leave_nothing_behind():
    jpsk.Parser().parse("鳥が鳴いた。")
    tracemalloc.start()
    try:
        for _ in range(1000):
            jpsk.Parser().parse("鳥が鳴いた。")
        assert tracemalloc.get_traced_memory()[0] < 2_000_000
    finally:
        tracemalloc.stop()


def test_compiled_code_runs_where_no_cache_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    code = "from jpsk.text.units import fold_words; print(fold_words(['ab', 'c']).offsets)"
    environment = os.environ | {"JPSK_CACHE_DIR": str(tmp_path / "file" / "cache")}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    assert done.stdout.strip() == b"[0 2 3]"
    assert b"not writable" in done.stderr
