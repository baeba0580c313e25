import conllu
import pytest

from jpsk.errors import InputError
from jpsk.formats import dumps, loads, write
from jpsk.trees.annotation import Entity
from jpsk.trees.packing import pack, unpack_all

TREEBANK = """1\t猫\t猫\tNOUN\t_\t_\t2\tvocative\t_\tSpaceAfter=No
2\tおいで\tおいで\tINTJ\t_\t_\t0\troot\t_\tSpaceAfter=No
3\t！\t！\t_\t_\t_\t_\t_\t_\tSpaceAfter=No

"""


def notes(text, key):
    return [word["misc"].get(key) for word in conllu.parse(text)[0]]


def test_bunsetsu_read_back_where_the_words_have_other_heads(parsed):
    batch = parsed("猫と犬について話した。", "見たのは猫と犬。", "本を読む。")
    text = write(batch, "conllu")
    for copy, sentence in zip(loads(text, "conllu"), unpack_all(batch), strict=True):
        assert [c[:3] for c in copy.annotation().chunks] == [c[:3] for c in sentence.chunks]
    assert ["BunsetuHead" in block for block in text.split("\n\n")[:3]] == [True, True, False]
    assert dumps(loads(text, "conllu")[0], "conllu") == text.partition("\n\n")[0] + "\n\n"
    with pytest.raises(InputError, match="the head 99 is out of range"):
        loads(text.replace("BunsetuHead=0", "BunsetuHead=99"), "conllu")


def test_an_auxiliary_has_the_lemma_that_the_validator_lists(parsed):
    text = write(parsed("勉強をするより運動しやすい"), "conllu")
    assert [word["lemma"] for word in conllu.parse(text)[0]][2:] == [
        "する",
        "より",
        "運動",
        "為る",
        "易い",
    ]
    assert notes(text, "Base")[2:] == [None, None, None, "する", "やすい"]
    assert [token.base for token in loads(text, "conllu")[0].tokens[-2:]] == ["する", "やすい"]


def test_entities_mark_the_words_that_they_touch(parsed):
    (sentence,) = unpack_all(parsed("山田花子が訪米した"))
    given = sentence._replace(entities=(Entity(0, 4, "PERSON"), Entity(6, 7, "LOCATION")))
    text = write(pack([given]), "conllu")
    assert notes(text, "NE") == ["B-PERSON", "I-PERSON", None, "B-LOCATION", None, None]
    assert [each.text for each in loads(text, "conllu")[0].entities] == ["山田花子", "訪米"]


def test_a_treebanks_own_answers_are_written_as_they_came():
    assert dumps(loads(TREEBANK, "conllu"), "conllu").endswith(TREEBANK)


def test_an_entitys_class_reads_back_whatever_it_holds():
    (sentence,) = loads(TREEBANK, "conllu")
    given = sentence.annotation()._replace(entities=(Entity(0, 1, "PET|CAT NAME"),))
    (again,) = loads(write(pack([given]), "conllu"), "conllu")
    assert again.annotation().entities == given.entities
