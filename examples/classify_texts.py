"""Classify texts from their sets of words, with the kernel library alone.

Whether a review is favourable turns on a pair of words: おいしく with ない, or 高く with ない. A
linear model cannot learn that, and a kernel of degree 2 can. The sentences are model-written and
model-labelled, and come already cut into words; `jpsk.segment` cuts raw text.
"""

from jpsk.kernel import KernelLogisticRegression

TRAINING = {
    "favourable": [
        "この 店 は おいしく て また 行き たい",
        "部屋 が 広く て 驚い た",
        "値段 は 高く ない",
        "廊下 は うるさく ない",
        "スープ が おいしく て 驚い た",
        "夜 も うるさく ない",
        "料理 も 高く ない",
        "風呂 も 広く て 落ち着く",
        "魚 が おいしく て 満足",
    ],
    "unfavourable": [
        "この 店 は おいしく ない",
        "部屋 が 広く ない",
        "値段 が 高く て 驚い た",
        "廊下 が うるさく て 驚い た",
        "料理 も おいしく ない",
        "夜 は うるさく て 困る",
        "スープ も 高く て 困る",
        "風呂 は 広く ない",
        "魚 は 高く て 残念",
    ],
}
TEST = {
    "パン は おいしく ない": "unfavourable",
    "パン が おいしく て うれしい": "favourable",
    "朝食 は 高く ない": "favourable",
    "朝食 が 高く て 残念": "unfavourable",
}


def main() -> None:
    words = [set(text.split()) for texts in TRAINING.values() for text in texts]
    labels = [label for label, texts in TRAINING.items() for _ in texts]
    new_words = [set(text.split()) for text in TEST]
    for degree in (1, 2):
        model = KernelLogisticRegression(degree=degree, C=10).fit(words, labels)
        print(f"degree {degree}: {model.score(new_words, list(TEST.values())):.0%} right")
    probabilities = model.predict_proba(new_words).max(axis=1)
    for text, label, probability in zip(TEST, model.predict(new_words), probabilities, strict=True):
        print(f"{label:<13}{probability:.2f}  {text}")


if __name__ == "__main__":
    main()
