import sys
from itertools import product
from pathlib import Path

import pytest

# The teacher is not installed with jpsk.
sys.path.append(str(Path(__file__).resolve().parents[2]))

NOUNS = [("猫", "ねこ"), ("犬", "いぬ"), ("先生", "せんせい"), ("学生", "がくせい")]
VERBS = [("見る", "みる"), ("探す", "さがす")]


def knp(*bunsetsu):
    """A sentence from pairs of a link and its words, each a spelling and a reading."""
    lines = ["# S-ID:1"]
    for link, words in bunsetsu:
        lines += [f"* {link}", f"+ {link}"]
        lines += [f"{text} {kana} {text} 名詞 6 普通名詞 1 * 0 * 0 NIL" for text, kana in words]
    return "\n".join([*lines, "EOS\n"])


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    sentences = []
    for first, second, verb in product(NOUNS, NOUNS, VERBS):
        rest = ("2D", [second, ("を", "を")]), ("-1D", [verb, ("。", "。")])
        sentences.append(knp(("2D", [first, ("が", "が"), ("、", "、")]), *rest))
        sentences.append(knp(("1P", [first, ("と", "と")]), *rest))
    path = tmp_path_factory.mktemp("corpus") / "tiny.knp"
    path.write_text("".join(sentences), "utf-8")
    return path


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """The folder of a tiny random encoder, with a subword for each character and a longer one."""
    reason = "needs PyTorch and transformers: pip install -r teacher/requirements.txt"
    torch = pytest.importorskip("torch", reason=reason)
    transformers = pytest.importorskip("transformers", reason=reason)
    from tokenizers import Tokenizer, models, processors

    pieces = ["<s>", "<pad>", "</s>", "<unk>", *"猫犬先生学見る探すがをと、。", "猫が"]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=3))
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    config = transformers.XLMRobertaConfig(
        vocab_size=len(pieces),
        hidden_size=16,
        num_hidden_layers=4,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=42,
    )
    folder = tmp_path_factory.mktemp("encoder")
    torch.manual_seed(0)
    transformers.XLMRobertaModel(config).save_pretrained(folder)
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def settings(encoder):
    from teacher.settings import Settings

    small = {"layers": 3, "frozen_layers": 1, "width": 32, "batch_subwords": 80}
    return Settings(str(encoder), epochs=6.0, head_rate=0.01, **small)


@pytest.fixture(scope="session")
def trained(tmp_path_factory, corpus, settings):
    """The folder of a teacher that knows the corpus."""
    from teacher.gold import read_gold
    from teacher.training import train

    folder = tmp_path_factory.mktemp("trained")
    train(read_gold([corpus]), {}, folder, settings, print)
    return folder
