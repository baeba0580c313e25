"""A treebank's trees as the roles that would build them."""

from collections.abc import Sequence
from itertools import accumulate

from jpsk.errors import InputError
from jpsk.formats.corpus import Sentences
from jpsk.formats.readers.draft import Draft
from jpsk.training.answers import with_words
from jpsk.trees.annotation import Annotation, WordLink
from jpsk.ud.labels import AFTER, BEFORE, FIXED, HEAD, ROLES, Role

_LEANING = "compound", "nummod", "punct"
_DROPPED = {"が", "を", "は"}
_NUMBERS = {role: number for number, role in enumerate(ROLES)}
UNKNOWN_ROLE = -1


def with_word_trees(given: Sentences) -> list[Annotation]:
    """The sentences in which every word has a head, a relation and a UPOS."""
    trees = [
        sentence
        for sentence in map(Annotation.without_spaces, with_words(given))
        if sentence.words
        and all(
            word.link and word.link.head is not None and all(word.link[1:])
            for word in sentence.words
        )
    ]
    if not trees:
        raise InputError("the corpus has no word-level trees; CoNLL-U files have them")
    return trees


def links_to_learn(sentence: Annotation) -> list[WordLink]:
    """The links as the models make them: in GSD 2.18's labels, but with `conj` still a `nmod`."""
    words, surfaces = sentence.words, sentence.surfaces()
    links = [word.link or WordLink(None) for word in words]
    for token, (word, (head, relation, upos)) in enumerate(zip(words, links, strict=True)):
        relation = {"dislocated": "nsubj", "iobj": "obl"}.get(relation, relation).partition(":")[0]
        if upos == "SCONJ" and word.tag.pos.startswith("助動詞"):  # as release 2.9 has ない
            upos, relation = "AUX", "aux" if relation == "mark" else relation
        is_adverb = upos == "NOUN" and surfaces[token + 1 : token + 3] == ["的", "に"]
        relation = "obl" if is_adverb and relation == "advcl" else relation
        links[token] = WordLink(head, relation, upos)
    for token, (head, relation, upos) in enumerate(links):
        if relation == "conj" and head is not None and 0 <= head < token:
            while head < (outer := links[head].head or 0) < token:  # an earlier conjunct
                head = outer
            links[token] = links[head]._replace(upos=upos)
            links[head] = links[head]._replace(head=token, relation="nmod")
    return links


def roles_in(links: Sequence[WordLink]) -> list[int]:
    """Each token's number in ROLES, or UNKNOWN_ROLE."""
    heads = [-1 if link.head is None else link.head for link in links]
    followed = {head for token, head in enumerate(heads) if head < token}
    roles = []
    for token, (head, (_, relation, upos)) in enumerate(zip(heads, links, strict=True)):
        if 0 <= head < token:
            role = Role(FIXED if relation == "fixed" else AFTER, relation, upos)
        elif head > token and relation in _LEANING and token not in followed:
            role = Role(BEFORE, relation, upos)
        else:
            role = Role(HEAD, "", upos)
        roles.append(_NUMBERS.get(role, UNKNOWN_ROLE))
    return roles


def as_spoken(sentence: Annotation, kept: str) -> Annotation | None:
    """Without its last stop and the particles of subjects and objects, but for those `kept`.

    Chat drops them, and treebanks of written text hardly ever do. None if it has no such particle.
    """
    links, surfaces = [word.link or WordLink(None) for word in sentence.words], sentence.surfaces()
    heads = {link.head for link in links}
    dropped = {
        token
        for token, (noun, link, after) in enumerate(
            zip(links, links[1:], links[2:], strict=False), 1
        )
        if surfaces[token] in _DROPPED - {kept}
        and link[:2] == (token - 1, "case")
        and noun.relation in ("nsubj", "obj")
        and not 0 <= (after.head or 0) <= token
    }
    if not dropped - heads:
        return None
    dropped = (dropped | ({len(links) - 1} if surfaces[-1] == "。" else set())) - heads
    numbers, draft = list(accumulate(token not in dropped for token in range(len(links)))), Draft()
    for token, (surface, word, link) in enumerate(
        zip(surfaces, sentence.words, links, strict=True)
    ):
        if token not in dropped:
            head = numbers[link.head] - 1 if link.head is not None and link.head >= 0 else link.head
            draft.add_word(surface, word.tag, word.base, word.reading, link._replace(head=head))
    return draft.annotation()
