"""What corpora hold beyond the bunsetsu tree."""

import pickle

import pytest

from jpsk.formats import loads
from jpsk.formats.corpus import read_corpus
from jpsk.trees.annotation import Entity, Phrase, Relation, WordLink

KNP = """# S-ID:a-1
* 1D
+ 1D
山田 やまだ 山田 名詞 6 人名 5 * 0 * 0 NIL
+ 2D <NE:PERSON:山田花子>
花子 はなこ 花子 名詞 6 人名 5 * 0 * 0 NIL
が が が 助詞 9 格助詞 1 * 0 * 0 NIL
* -1D
+ -1D <rel type="ガ" target="花子" sid="a-1" id="1"/><rel type="ガ" mode="AND" target="著者"/>\
<NE:LOCATION:米>
訪米 ほうべい 訪米 名詞 6 サ変名詞 2 * 0 * 0 NIL
EOS
"""
CONLLU = """1\t山田\t_\tPROPN\t_\t_\t2\tcompound\t_\tNE=B-PERSON|SpaceAfter=No
2\t花子\t_\tPROPN\t_\t_\t4\tnsubj:outer\t_\tNE={}-PERSON|SpaceAfter=No
3\t\u3000\t_\tSYM\t_\t_\t_\t_\t_\tSpaceAfter=No
4\t太郎\t_\tPROPN\t_\t_\t0\troot\t_\tNE={}-PERSON

"""
CABOCHA = """山田\t名詞,固有名詞,人名,姓,*,*,山田\tB-PERSON
花子\t名詞,固有名詞,人名,名,*,*,花子\tI-PERSON
だ\t助動詞,*,*,*,特殊・ダ,基本形,だ\tO
EOS
"""


def second_of(text, format):
    """The second sentence of a batch, after a pickle, so that its offsets have had to move."""
    return pickle.loads(pickle.dumps(loads(text * 2, format)[1])).annotation()


def test_knp_keeps_entities_and_relations():
    sentence = second_of(KNP, "knp")
    assert sentence.entities == (Entity(0, 4, "PERSON"), Entity(6, 7, "LOCATION"))
    subjects = Relation("ガ", "花子", "a-1", 1), Relation("ガ", "著者", mode="AND")
    assert sentence.phrases == (Phrase(0, 2), Phrase(2, 5), Phrase(5, 7, subjects))


@pytest.mark.parametrize("scheme", ["IB", "LU"])
def test_conllu_keeps_word_links_and_entities(scheme):
    sentence = second_of(CONLLU.format(*scheme), "conllu")
    assert sentence.entities == (Entity(0, 4, "PERSON"), Entity(5, 7, "PERSON"))
    assert [word.link.head for word in sentence.words] == [1, 3, None, -1]
    assert [word.link for word in sentence.without_spaces().words] == [
        WordLink(1, "compound", "PROPN"),
        WordLink(2, "nsubj:outer", "PROPN"),
        WordLink(-1, "root", "PROPN"),
    ]


def test_cabocha_keeps_entities():
    assert second_of(CABOCHA, "cabocha").entities == (Entity(0, 4, "PERSON"),)


def test_every_relation_in_kwdlc_leads_to_its_target(shared):
    sentences = read_corpus(shared / "corpora" / "kwdlc" / "dev.knp.gz").sentences
    by_id = {sentence.comment.split()[0].removeprefix("S-ID:"): sentence for sentence in sentences}
    relations = [r for s in sentences for p in s.phrases for r in p.relations if r.sentence]
    found = 0
    for relation in relations:
        sentence = by_id[relation.sentence]
        phrase = sentence.phrases[relation.phrase]
        found += relation.target[-1] in sentence.text[phrase.start : phrase.end]
    assert len(relations) > 10_000 and found > 0.99 * len(relations)
