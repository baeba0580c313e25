"""The public corpora: who made them, their terms, and the commits that jpsk uses."""

from typing import NamedTuple

SPLITS = "train", "dev", "test"


class Split(NamedTuple):
    """GitHub does not promise stable archives, so `sha256` is that of the split's own text."""

    commit: str
    path: str  # in the repository: a list of KNP documents, or a whole CoNLL-U file
    sentences: int
    sha256: str = ""
    git_blob: str = ""  # the id that Git gives a whole file, where its SHA-256 is not known


class PublicCorpus(NamedTuple):
    title: str
    credit: str
    terms: str
    repository: str
    format: str
    splits: dict[str, Split]


_WAC = "7d87af5ebb4ddb5aca5b6b99f00d66cfa239c570"
_KWDLC = "c6ae49d29eca4e1134c6676d682adf5ed6a25f5a"
_GSD_2_8 = "d1bc34d68a24d9840c7b27277bea167eba232786"
_GSD_2_18 = "33e7310b58308e85fd2b33a2fc3ef3e434f821c7"

CORPORA = {
    "wac": PublicCorpus(
        "Wikipedia Annotated Corpus",
        "Kyoto University Language Media Processing Lab",
        "CC BY-SA 4.0",
        "ku-nlp/WikipediaAnnotatedCorpus",
        "knp",
        {
            "train": Split(
                _WAC,
                "id/train.id",
                14_684,
                "353a7864ffbf3fbd49e1cfb6b149cbb57ac1eb160f3e240cd74955ce31326584",
            ),
            "dev": Split(
                _WAC,
                "id/dev.id",
                443,
                "8ccb612c43864c27d1c3577906e5d16c8b023c472daf1c5c3cf2204f10c312b2",
            ),
            "test": Split(
                _WAC,
                "id/test.id",
                775,
                "3661e06ad2e0441f3ca5f70ae23fc340212536ab15ff7e53f9c54df4f78eafd9",
            ),
        },
    ),
    "kwdlc": PublicCorpus(
        "Kyoto University Web Document Leads Corpus",
        "Hangyo, Kawahara and Kurohashi (2012), Kyoto University",
        "no licence stated; published for NLP research",
        "ku-nlp/KWDLC",
        "knp",
        {
            "train": Split(
                _KWDLC,
                "id/split_for_pas/train.id",
                12_271,
                "8f5f2f199ca1190eef4729fdddfd2c9f702039777a66dd49aa54a0dd18716dbf",
            ),
            "dev": Split(
                _KWDLC,
                "id/split_for_pas/dev.id",
                1_585,
                "5af57cae8357ea1b2994a60811c19fcca5d6f01113bfbce77268951c5a43d5d5",
            ),
            "test": Split(
                _KWDLC,
                "id/split_for_pas/test.id",
                2_195,
                "37a098b9124e0e060c0b43bd6b6a69f2a87d95c88c9d7f920999145a81a0ea4d",
            ),
        },
    ),
    "gsd": PublicCorpus(
        "UD Japanese GSD",
        "its Universal Dependencies contributors (NINJAL, Megagon Labs and others)",
        "CC BY-SA 4.0",
        "UniversalDependencies/UD_Japanese-GSD",
        "conllu",
        {
            "train": Split(
                _GSD_2_8,
                "ja_gsd-ud-train.conllu",
                7_050,
                git_blob="21898c57271227453ffb3d41ac0b10801bbe42e0",
            ),
            "dev": Split(
                _GSD_2_18,
                "ja_gsd-ud-dev.conllu",
                507,
                "18d266e29336ef619787a928d89d20f2e64188be70d5b37829e3aadc5bb6b841",
            ),
            "test": Split(
                _GSD_2_18,
                "ja_gsd-ud-test.conllu",
                543,
                "5f50ee6ed45c7ebda3787e593eaf5e9a225f25e53f6b4b32df778031862c843f",
            ),
        },
    ),
}
