"""Any text gets an analysis, in every layer, format and table."""

import csv
import io
import pickle

from click.testing import CliRunner
from invariants import (
    FRAGMENTS,
    LAYERS,
    check_clusters,
    check_layers,
    check_layers_in_jsonl,
    check_parse,
    check_segment,
    check_tables,
    layers_of,
)

import jpsk
from jpsk import cli
from jpsk.formats import FORMATS, dumps
from jpsk.formats.tables import TABLES

# What the rules of entities, frames, negation and word-level trees treat specially.
WORDS = (
    *(
        "太郎",
        "さん",
        "訪米",
        "日米",
        "・",
        "株式会社",
        "3月",
        "5日",
        "午後",
        "時",
        "円",
        "%",
        "約",
        "万",
    ),
    *(
        "を",
        "に",
        "の",
        "も",
        "で",
        "と",
        "から",
        "について",
        "という",
        "こと",
        "だ",
        "か",
        "て",
        "いる",
    ),
    *(
        "食べ",
        "させ",
        "られ",
        "ない",
        "ません",
        "なく",
        "ず",
        "高く",
        "なる",
        "ある",
        "勉強",
        "する",
        "お",
    ),
)
CLASSED_WORDS = (("猫が走", "PERSON"), ("(1", "DATE"), {"word": "😀😀", "entity": "FACE"})


def random_text(choose):
    stocks = choose.choice([[FRAGMENTS], [FRAGMENTS, WORDS], [FRAGMENTS, *[WORDS] * 8]])

    def piece():
        if choose.random() < 0.2:
            return chr(choose.randrange(choose.choice([0x80, 0x3100, 0x10000, 0x110000])))
        return choose.choice(choose.choice(stocks))

    text = "".join(piece() for _ in range(choose.choice([1, 3, 10, 40, 200])))
    if choose.random() < 0.01:  # across the edges of blocks and windows
        size = choose.choice([4096, 8192, 65_536]) - choose.randrange(20)
        text = (choose.choice([text, piece()]) * size)[:size] + text
    return text


def check_on_request(parser, text, choose):
    split, join_lines = choose.random() < 0.7, choose.random() < 0.2
    texts = [text, "", "東京の猫が走らない"]
    choose.shuffle(texts)
    sentences = parser.parse(text, split, join_lines=join_lines)
    for sentence in sentences:
        check_layers(sentence, None if join_lines else text)
    check_tables(parser, texts, split, join_lines)
    if len(text) < 2000:
        among_others = parser.parse_many(texts, split, join_lines=join_lines)[texts.index(text)]
        for same in among_others, pickle.loads(pickle.dumps(sentences)):
            assert list(map(layers_of, same)) == list(map(layers_of, sentences))
        check_layers_in_jsonl(sentences, choose.sample(LAYERS, choose.randint(1, 3)))


def check_csv(text, choose):
    table = choose.choice(list(TABLES))
    given = text.encode(errors="replace")
    result = CliRunner().invoke(cli.jpsk, ["parse", f"--table={table}", "--threads=1"], given)
    assert result.exit_code == 0 or result.stderr.count("\n") == 1, result.exception
    rows = list(csv.reader(io.StringIO(result.stdout_bytes.decode(), newline="")))
    assert len(set(map(len, rows))) <= 1


def target(folder):
    parsers = [
        jpsk.Parser(),
        jpsk.Parser(user_words=["猫が走", "(1", "。と", "😀😀", "a"]),
        jpsk.Parser(user_words=[*CLASSED_WORDS, ("の", "MONEY"), ("走る", "動詞")]),
        jpsk.Parser(tokenizer="fugashi"),
    ]

    def case(choose):
        text, parser = random_text(choose), choose.choice(parsers)
        spans = check_parse(parser, text, split=choose.random() < 0.7)
        segmented = check_segment(jpsk.Segmenter(user_words=parser.pipeline.user_words.words), text)
        if len(text) < 2000:
            check_clusters(text, spans)
            check_csv(text, choose)
            check_segment(jpsk.Segmenter(), text, "long")
            assert spans == segmented or parser.pipeline.tokenizer == "fugashi"
            assert isinstance(dumps(parser.parse(text), choose.choice(list(FORMATS))), str)
        check_on_request(parser, text, choose)
        return True

    return case
