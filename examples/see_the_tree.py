"""Draw a sentence in the terminal, and as DOT, SVG and HTML files in the current folder."""

import sys
from pathlib import Path

import jpsk
from jpsk.formats import dumps


def main() -> None:
    sentences = jpsk.parse(" ".join(sys.argv[1:]) or "太郎は赤い本を読んだ。")
    print(dumps(sentences, "tree"), end="")
    for name in ("dot", "svg", "html"):
        Path(f"tree.{name}").write_text(dumps(sentences, name), "utf-8")
        print(f"wrote tree.{name}")


if __name__ == "__main__":
    main()
