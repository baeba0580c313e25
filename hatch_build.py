"""Puts the lexicon, and on x86-64 Linux the machine code of analysis, into the wheel."""

import os
import platform
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The code needs no library but Python and the C library's plainest functions.
_PLATFORM = "manylinux_2_17_x86_64" if platform.libc_ver()[0] == "glibc" else "linux_x86_64"


class Prebuild(BuildHookInterface):
    """Fills an empty cache by using jpsk, and ships that cache as `jpsk/prebuilt`."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._cache = TemporaryDirectory()
        if version == "editable":
            return
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("JPSK_", "NUMBA_"))
        }
        environment["JPSK_CACHE_DIR"] = self._cache.name
        command = [sys.executable, "-B", "-m", "jpsk.rehearsal"]
        if subprocess.run(command, cwd=self.root, env=environment).returncode:
            self.app.display_warning("jpsk could not compile beforehand, and will on first use")
            return
        built = Path(self._cache.name, "built")
        for file in sorted(built.glob("*/*")):
            if file.suffix != ".numba":  # which suits only this machine
                build_data["force_include"][str(file)] = (
                    f"jpsk/prebuilt/{file.relative_to(built).as_posix()}"
                )
        if any(built.glob("*/*.x86-64*")):
            build_data["tag"], build_data["pure_python"] = f"py3-none-{_PLATFORM}", False

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._cache.cleanup()
