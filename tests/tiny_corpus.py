"""A small grammar of sentences with known words, tags and trees, to train on in a moment."""

import random

NOUNS = ("猫", "犬", "先生", "学生", "手紙", "写真", "時計", "野菜", "パン", "ピアノ")
VERBS = ("見", "食べ", "調べ", "届け")
NAMES = tuple(f"ヌ{a}{b}ス" for a in "ガギグゲ" for b in "ポパピ")
SOUNDS = tuple(f"ぬ{a}{b}ん" for a in "がぎぐげ" for b in "ぽぱぴ")
_NOUN, _PARTICLE = "名詞-普通名詞-一般", "助詞-格助詞"


def sentences(count=120):
    """Each is a list of bunsetsu: a head, and (surface, part of speech) for each word."""
    choose = random.Random(0)
    for _ in range(count):
        phrases = [[(choose.choice(NAMES), "名詞-固有名詞-一般"), ("が", _PARTICLE)]]
        for particle in choose.choice(["を", "のを", "でを", "のでのを"]):
            phrases.append([(choose.choice(NOUNS), _NOUN), (particle, _PARTICLE)])
        if choose.random() < 0.5:
            phrases.append([(choose.choice(SOUNDS), "副詞"), ("と", _PARTICLE)])
        heads = [i + 1 if p[1][0] == "の" else len(phrases) for i, p in enumerate(phrases)]
        verb = [(choose.choice(VERBS), "動詞-一般"), ("た", "助動詞"), ("。", "補助記号-句点")]
        yield [*zip(heads, phrases, strict=True), (-1, verb)]


def spaced():
    return "".join(
        " ".join(word for _, words in sentence for word, _ in words) + "\n"
        for sentence in sentences()
    )


def knp(count=120):
    lines = []
    for number, sentence in enumerate(sentences(count)):
        lines.append(f"# S-ID:{number}")
        for head, words in sentence:
            lines.append(f"* {head}D")
            for word, pos in words:
                major, _, minor = pos.partition("-")
                lines.append(f"{word} {word} {word} {major} 0 {minor or '*'} 0 * 0 * 0")
        lines.append("EOS")
    return "\n".join(lines) + "\n"


def knp_with_layers(count=120):
    """Each name is a MONSTER, which no bundled model knows, and the verb's デ is the name too."""
    lines = []
    for number, (block, sentence) in enumerate(
        zip(knp(count).split("EOS\n"), sentences(count), strict=False)
    ):
        surfaces = [words[0][0] for _, words in sentence]
        cases = {"デ": 0, "ヲ": next(i for i, (_, w) in enumerate(sentence) if w[1][0] == "を")}
        relations = "".join(
            f'<rel type="{case}" target="{surfaces[at]}" sid="{number}" id="{at}"/>'
            for case, at in cases.items()
        )
        tags = iter([f" <NE:MONSTER:{surfaces[0]}>", *[""] * (len(sentence) - 2), f" {relations}"])
        for line in block.splitlines():
            lines += [line, f"+{line[1:]}{next(tags)}"] if line[0] == "*" else [line]
        lines.append("EOS")
    return "\n".join(lines) + "\n"
