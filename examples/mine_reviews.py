"""Find what reviews say of what, with pandas, scikit-learn and spaCy. The reviews are made up.

Needs: pip install ".[tables,sklearn,spacy]"
"""

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from jpsk.integrations import Tokenizer, dependency_frame, spacy_pipeline

REVIEWS = pd.Series(
    {
        "r1": "部屋が広かった。対応が丁寧じゃなかった。",
        "r2": None,
        "r3": "対応が丁寧でした。",
        "r4": "値段は高くない。説明書が分かりにくい。",
    }
)


def main() -> None:
    frame = dependency_frame(REVIEWS)
    is_opinion = frame["particle"].isin(["が", "は"]) & frame["head_pos"].str.match("形容詞|形状詞")
    for row in frame[is_opinion].itertuples():
        verb = "is not" if row.head_negated else "is"
        print(f"{row.Index}: {row.dependent_base} {verb} {row.head_base}")

    tokenizer = Tokenizer(pos=["名詞", "形容詞", "形状詞"], form="lemma")
    vectorizer = TfidfVectorizer(tokenizer=tokenizer, token_pattern=None, stop_words=["無い"])
    vectorizer.fit(REVIEWS.fillna(""))
    print("terms:", *vectorizer.get_feature_names_out())

    doc = spacy_pipeline()(REVIEWS["r4"])
    print("long words:", *doc.spans["long_words"])
    for span in doc.spans["bunsetsu"]:
        print("spaCy:", span, "->", span._.head_bunsetsu)


if __name__ == "__main__":
    main()
