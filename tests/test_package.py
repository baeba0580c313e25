import tomllib
from pathlib import Path

from packaging.licenses import canonicalize_license_expression

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def test_the_licence_covers_the_models():
    assert "CC-BY-SA-4.0" in canonicalize_license_expression(PROJECT["license"])
    notices = {
        path for path in (ROOT / "jpsk/models").iterdir() if path.suffix not in (".npz", ".tsv")
    }
    assert notices <= {path for name in PROJECT["license-files"] for path in ROOT.glob(name)}
