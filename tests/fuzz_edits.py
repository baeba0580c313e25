"""Whatever a hand does to jpsk's output, `adapt` refuses it, or makes a model that works."""

import json
from pathlib import Path

from fuzz_corpus import mutated, seed_files
from fuzz_text import random_text
from invariants import SAMPLE, check_layers, check_parse

import jpsk
from jpsk.formats import dumps
from jpsk.training import adapt

# Adapting copies a model, which takes too long with the bundled ones to do in every case.
SMALL = Path(__file__).with_name("released") / "format-2" / "adapted.npz"
PARTIAL = {
    "partial.kytea": "月-見-坂/地名/つきみざか|で 買 っ た\n猫|が?走-る/動詞|\\-|A B\n",
    "partial.tsv": '獺が 鰻を 食べた。\t1P ? -1D\n"犬と, 鳥の 声"\t2 ?D -1D\n',
    "whole.kytea": "猫/名詞/ねこ が/助詞/が 市場/名詞/いちば へ 行く/動詞/いく\n",
}


def with_any_entity(line, choose):
    record = json.loads(line)
    places = choose.randrange(len(record["text"])), max(record["text"].find(" "), 0)
    start = record["start"] + choose.choice(places)
    label = choose.choice(["PERSON", "DATE", "新しい", "A B", ""])
    record["entities"] = [{"start": start, "end": start + choose.choice([1, 1, 3]), "label": label}]
    return json.dumps(record) + "\n"


def output_for(text, choose):
    """A suffix and a file, in which some odd pieces of the text are words and entities."""
    starts = choose.choices(range(len(text)), k=3)
    pieces = [piece for at in starts for piece in text[at : at + choose.randint(1, 4)].split()[:1]]
    words = [{"word": piece, "entity": choose.choice(["PERSON", "ODD"])} for piece in pieces]
    try:
        parser = jpsk.Parser(choose.choice([None, SMALL]), user_words=words)
    except jpsk.InputError:
        parser = jpsk.Parser()
    format = choose.choice(["jsonl", "jsonl", "conllu", "knp", "cabocha"])
    output = dumps(parser.parse(text), format, layers=["entities"] * (format == "jsonl"))
    if format == "jsonl" and choose.random() < 0.7:
        output = "".join(with_any_entity(line, choose) for line in output.split("\n")[:-1])
    return format, output.encode(errors="replace")


def target(folder):
    parser = jpsk.Parser()
    seeds = seed_files(parser) | PARTIAL
    record = json.loads(dumps(parser.parse("太郎が東京で本を読む。"), "jsonl", layers="entities"))
    seeds["indented.jsonl"] = json.dumps(record, ensure_ascii=False, indent=1)

    def case(choose):
        suffix = choose.choice(list(seeds))
        data = mutated(seeds[suffix].encode(), choose)
        if choose.random() < 0.4:  # another model's output is full of corrections
            suffix, data = output_for(f"{random_text(choose)[:60]} 猫だ", choose)
        path = folder / f"edited.{suffix}"
        path.write_bytes(data)
        try:
            adapted = adapt(path, SMALL if choose.random() < 0.9 else None)
        except jpsk.InputError:
            return False
        report = adapted.report
        assert report.lines(50) and json.dumps(report.as_dict())
        assert report.total.held == report.total.corrections or report.problems
        saved = folder / f"{choose.getrandbits(64)}.npz"  # a model is remembered by its path
        adapted.save(saved)
        reopened = jpsk.Parser(saved)
        check_parse(reopened, SAMPLE)
        for sentence in reopened.parse(SAMPLE):
            check_layers(sentence, SAMPLE)
        if choose.random() < 0.2:
            assert adapt(path, saved).report.sentences == report.sentences
        saved.unlink()
        return True

    return case
