"""A damaged corpus or word list is either refused with an InputError, or safe to use."""

import contextlib
import re

import tiny_corpus
from invariants import LAYERS, SAMPLE, check_layers, check_layers_in_jsonl, check_parse

import jpsk
from jpsk.formats import FORMATS, READABLE_FORMATS, Writer, dumps
from jpsk.formats.corpus import read_corpus
from jpsk.formats.long_writer import write_long
from jpsk.lexicon.word_lists import read_user_words
from jpsk.parser.gold import decisions, project
from jpsk.pipeline import tokens_for
from jpsk.training import (
    evaluate_entities,
    evaluate_frames,
    evaluate_ud,
    train_entities,
    train_frames,
    train_joiner,
    train_ud,
)
from jpsk.trees.packing import pack
from jpsk.trees.results import sentences_of

ODD_BYTES = (
    *(b"\n", b"\t", b" ", b",", b'"', b"\0", b"\xff", b"-1", b"0", b"99", b"9" * 30, b"null"),
    *(b"EOS\n", b"* 0D\n", b"[]", b"\\ud800", b"1e999", "\u3000".encode()),
    *(b"?", b"|", b"-", b"/", b"\\", b"_", b"1", b"2", b"B-", b"I-", b"<", b">", b"+ 0D\n"),
)
FIELDS = [re.compile(each) for each in (rb"-?\d+", rb"[A-Z][A-Z_-]*", rb"[\x80-\xff]+")]


def mutated(data, choose):
    for _ in range(choose.choice([1, 1, 2, 5])):
        lines, way = data.splitlines(keepends=True) or [b""], choose.random()
        start, line = choose.randrange(len(data) + 1), choose.randrange(len(lines))
        if way < 0.25:
            lines[line : line + choose.randrange(3)] = choose.choices(lines, k=choose.randrange(3))
            data = b"".join(lines)
        elif way < 0.6 and (fields := list(choose.choice(FIELDS).finditer(data))):
            # One number or name for another keeps the syntax, and so gets further.
            field, other = choose.choices(fields, k=2)
            data = data[: field.start()] + other[0] + data[field.end() :]
        else:
            stop = start + choose.choice([0, 1, 1, 3, 12])
            data = data[:start] + choose.choice([b"", *ODD_BYTES]) + data[stop:]
    return data


def seed_files(parser):
    """By suffix."""
    sentences = parser.parse(SAMPLE + "。a b　の c だ。太郎は3月に訪米しなかった。")
    seeds = {f: dumps(sentences, f) for f in READABLE_FORMATS if f != "mecab"}
    batch = parser.pipeline.parse_given([sentence.annotation() for sentence in sentences])
    for format in "jsonl", "conllu":
        seeds[f"long.{format}"] = b"".join(write_long(Writer(format), [batch])).decode()
    seeds["layers.jsonl"] = dumps(sentences, "jsonl", layers=LAYERS)
    seeds["layers.knp"] = tiny_corpus.knp_with_layers(3)
    seeds["marked.cabocha"] = (
        "* 0 1D\n山田\t名詞,固有名詞,*,*,*,*,山田\tB-PERSON\n"
        "花子\t名詞,固有名詞,*,*,*,*,花子\tI-PERSON\n"
        "が\t助詞,格助詞,*,*,*,*,が\tO\n"
        "* 1 -1D\n来る\t動詞,自立,*,*,カ変・来ル,基本形,来る\tO\nEOS\n"
    )
    seeds["tsv"] = "猫が 魚を 食べた。\t2D 2D -1D\t0.9 1 1\n犬と 鳥の 声\t1P 2D -1D\n"
    seeds["txt"] = tiny_corpus.spaced()[:200]
    return seeds


def use_layers(gold, choose):
    """The file's own entities and links, and the bundled models' for what it lacks."""
    sentences = sentences_of(pack(gold))
    for sentence in sentences:
        check_layers(sentence, are_own=True)
    check_layers_in_jsonl(sentences, LAYERS)
    with contextlib.suppress(jpsk.InputError):  # some formats need bunsetsu
        assert isinstance(dumps(sentences, choose.choice(list(FORMATS))), str)
    with contextlib.suppress(jpsk.InputError):  # the corpus may lack this layer
        assert choose.choice([evaluate_entities, evaluate_frames, evaluate_ud])(gold)


def learn_a_layer(corpus, folder, choose):
    """What training accepts, it makes a model of that opens again."""
    trainers = train_entities, train_frames, train_joiner, train_ud
    path = folder / f"{choose.getrandbits(64)}.npz"  # a model is remembered by its path
    try:
        choose.choice(trainers)(corpus).save(path)
    except jpsk.InputError:
        return
    for sentence in jpsk.Parser(path).parse(SAMPLE):
        check_layers(sentence, SAMPLE)
    path.unlink()


def target(folder):
    parser = jpsk.Parser()
    seeds = seed_files(parser) | {
        "csv": "猫の森,固有名詞,ネコノモリ\n犬\t名詞\n鳥,1,1,50,名詞,一般,*,*,*,*,鳥,トリ,トリ\n",
        "classes.csv": "写真,ARTIFACT\nズヴォル,固有名詞,ズボル,PERSON\n寝る,動詞,ネル,DATE\n",
        "headed.csv": "word,entity,reading\nパン,FOOD,パン\n犬や鳥,ANIMAL,\n3.5,,\n",
    }

    def case(choose):
        suffix = choose.choice(list(seeds))
        path = folder / f"corpus.{suffix}"
        path.write_bytes(mutated(seeds[suffix].encode(), choose))
        try:
            if suffix.endswith("csv"):
                listed = jpsk.Parser(user_words=read_user_words(path))
                check_parse(listed, SAMPLE)
                for sentence in listed.parse(SAMPLE):
                    check_layers(sentence, SAMPLE)
                return True
            corpus = read_corpus(path).sentences
        except jpsk.InputError:
            return False
        use_layers(corpus, choose)
        if choose.random() < 0.2:
            learn_a_layer(corpus, folder, choose)
        gold = [sentence.without_spaces() for sentence in corpus]
        assert len(parser.pipeline.parse_given(gold, choose.random() < 0.5).sentences) == len(gold)
        given = pack(gold)
        assert given.long_words.firsts[-1] == len(given.tokens)
        if trees := [sentence for sentence in gold if sentence.chunks]:
            tagged = tokens_for(trees, choose.choice(["gold", "jpsk"]))
            decisions(tagged, project(trees, tagged), choose.choice(["stack", "cascaded"]), "tuned")
        return True

    return case
