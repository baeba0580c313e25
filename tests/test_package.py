import tomllib
from pathlib import Path

import pytest
from packaging.licenses import canonicalize_license_expression
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def test_the_licence_covers_the_models():
    assert "CC-BY-SA-4.0" in canonicalize_license_expression(PROJECT["license"])
    notices = {
        path for path in (ROOT / "jpsk/models").iterdir() if path.suffix not in (".npz", ".tsv")
    }
    assert notices <= {path for name in PROJECT["license-files"] for path in ROOT.glob(name)}


@pytest.mark.parametrize(("machine", "takes_newer"), [("x86_64", False), ("arm64", True)])
def test_an_intel_mac_gets_the_last_numba_with_a_wheel(machine, takes_newer):
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    ranges = [
        each.specifier
        for each in map(Requirement, PROJECT["dependencies"])
        if each.name == "numba" and (each.marker is None or each.marker.evaluate(mac))
    ]
    assert all("0.62.1" in versions for versions in ranges)
    assert all("0.63.0" in versions for versions in ranges) == takes_newer
