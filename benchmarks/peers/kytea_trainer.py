"""KyTea's `train-kytea` command, which its wheel leaves out, called in the wheel's library."""

import ctypes
import os
import sys
from importlib.metadata import files

OBJECT_POINTERS = 8192  # more room than either C++ object takes


def train(arguments: list[str]) -> None:
    library_file = next(file for file in files("kytea") or () if file.name.startswith("libkytea"))
    library = ctypes.CDLL(str(library_file.locate()))
    argv = (ctypes.c_char_p * len(arguments))(*map(os.fsencode, arguments))

    config = (ctypes.c_void_p * OBJECT_POINTERS)()
    library._ZN5kytea11KyteaConfigC1Ev(config)
    library._ZN5kytea11KyteaConfig21parseTrainCommandLineEiPPKc(config, len(argv), argv)

    # Kytea's constructor is inline, so do its work: the second member points to the settings.
    kytea = (ctypes.c_void_p * OBJECT_POINTERS)()
    kytea[1] = ctypes.addressof(config)
    library._ZN5kytea5Kytea4initEv(kytea)
    library._ZN5kytea5Kytea8trainAllEv(kytea)


if __name__ == "__main__":
    train(sys.argv)
