import numpy as np
import pytest

import jpsk


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        ("猫が走る。", "猫 が 走る 。"),
        ("\ufeff 猫が\u3000\t走る \n", "猫 が 走る\n"),
        ("猫が\r\n\r\n走る\r犬", "猫 が\n\n走る\n犬"),
    ],
)
def test_wakati_answers_line_for_line(text, expected):
    assert jpsk.Segmenter().wakati(text) == expected


def test_wakati_keeps_the_lines_of_a_long_text():
    assert jpsk.Segmenter().wakati("猫が走る。\r\n\n" * 20_000) == "猫 が 走る 。\n\n" * 20_000


def test_an_explanation_adds_up_to_the_score_that_decides():
    segmenter, text = jpsk.Segmenter(), "新しい図書館で本を借りた"
    starts = {start for start, _ in jpsk.Segmenter(segmenter.model.exact()).spans(text)}
    for offset in range(1, len(text)):
        _, score, reasons = segmenter.explain(text, offset)
        assert sum(reason.weight for reason in reasons) == pytest.approx(score, abs=1e-3)
        assert (score > 0) == (offset in starts)


@pytest.mark.parametrize(("offset", "cause"), [(0, "from 1 to 2"), (3, "from 1"), (2, "a rule")])
def test_only_the_models_decisions_are_explained(offset, cause):
    with pytest.raises(jpsk.InputError, match=cause):
        jpsk.Segmenter().explain("猫だ。", offset)


def test_boundary_probabilities_follow_the_model_the_rules_and_the_user():
    plain = jpsk.Segmenter().boundary_probabilities("学校へ。")
    assert [round(p) for p in plain] == [0, 1, 1]
    assert plain[2] == 1
    assert jpsk.Segmenter(user_words=["学校へ"]).boundary_probabilities("学校へ。")[1] == 0


@pytest.mark.parametrize(
    "before",
    ["終わり。", "終わり！", "終わり？！", "「終わり。」", "終わり．", "終わり。……", '"終わり。"']
    + [f"終わり{mark}" for mark in "♪☆❤😊🌡‼"],
)
def test_a_sentence_is_scored_alike_after_any_other(before):
    segmenter = jpsk.Segmenter()
    for text in ("陰士は来ない。", "はたして本当か。", "Aさんだ。", "1つ目だ。", "・まず寝る。"):
        after = segmenter.boundary_probabilities(before + text)[len(before) - 1 :]
        assert after == [1, *segmenter.boundary_probabilities(text)]
        assert segmenter.segment(before + text) == jpsk.segment(before) + jpsk.segment(text)


def test_the_screen_seldom_changes_a_decision(raw_lines):
    text, screened = "\n".join(raw_lines), jpsk.Segmenter()
    exact = jpsk.Segmenter(screened.model.exact())
    cuts = [np.array(segmenter.spans(text))[:, 0] for segmenter in (screened, exact)]
    assert len(np.setxor1d(*cuts)) <= 0.0005 * len(text)
