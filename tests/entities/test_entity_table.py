import pytest

import jpsk
from jpsk.pipeline import PIECE

integrations = pytest.importorskip("jpsk.integrations.tables")
FILLER = "猫が寝る。" * (PIECE // 4)


@pytest.mark.parametrize("join_lines", [False, True])
def test_the_rows_are_the_sentences_entities(join_lines):
    texts = [
        "",
        "猫だ。田中さんが\n東京へ行く。",
        "猫だ。犬だ。",
        FILLER,
        f"{FILLER}大阪へ行く。{FILLER}",
        " ",
    ]
    expected = []
    for document, parsed in enumerate(jpsk.Parser().parse_many(texts, join_lines=join_lines)):
        rows = [(number, *e[:4]) for number, each in enumerate(parsed) for e in each.entities]
        expected += [(document, *row) for row in rows or [(None,) * 5]]
    table = integrations.entity_table(texts, join_lines=join_lines)
    assert [tuple(row.values()) for row in table.to_pylist()] == expected
    assert table["entity"].drop_null().to_pylist() == ["田中", "東京", "大阪"]
