import pytest

import jpsk
from jpsk.formats import dumps


@pytest.fixture
def file_of(tmp_path):
    def file_of(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return file_of


@pytest.fixture
def edited(file_of):
    """jpsk's output as a file, with the first of each pair of strings replaced by the second."""

    def edited(text, format, *pairs):
        output = dumps(jpsk.parse(text), format)
        for old, new in pairs:
            assert old in output, output
            output = output.replace(old, new, 1)
        return file_of(f"edited.{'txt' if format == 'mecab' else format}", output)

    return edited
