"""What only a real process shows: pipes, signals, exit codes and imports."""

import signal
import subprocess
import sys
import threading

import pytest


def complaints(errors):
    return [line for line in errors.decode().splitlines() if "compiling" not in line]


@pytest.mark.parametrize(
    ("arguments", "exchanges"),
    [
        (["segment", "--threads", 1], [("猫が走る\n", "猫 が 走る\n"), ("\n", "\n")]),
        (["parse", "-fjsonl", "--threads", 2], [("猫だ\r\n", "猫だ"), ("\n", '"line":2')]),
        (["parse", "-fjsonl", "-I1"], [("猫\t名詞,一般,*,*,*,*,猫\nEOS\n", "猫")] * 2),
    ],
)
def test_an_open_pipe_is_answered_line_by_line(start, arguments, exchanges):
    process = start(*arguments)
    watchdog = threading.Timer(300, process.kill)  # long enough to compile
    watchdog.start()
    try:
        for question, answer in exchanges:
            process.stdin.write(question.encode())
            process.stdin.flush()
            assert answer in process.stdout.readline().decode()
    finally:
        watchdog.cancel()
    output, errors = process.communicate()
    assert (process.returncode, output, complaints(errors)) == (0, b"", [])


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes and signals")
def test_a_closed_pipe_ends_quietly(start, file_of):
    process = start("segment", file_of("猫が走る。\n" * 200_000))
    process.stdout.readline()
    process.stdout.close()
    assert (complaints(process.stderr.read()), process.wait()) == ([], 141)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes and signals")
def test_ctrl_c_ends_quietly(start):
    # A child inherits an ignored SIGINT, as in a background job, but not a handled one.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = start("segment", "--threads", 2)
    signal.signal(signal.SIGINT, previous)
    process.stdin.write(b"a\n")
    process.stdin.flush()
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert (process.wait(60), complaints(process.stderr.read())) == (130, [])


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["segment"], 1, "standard input:2: not valid utf-8; name the file's encoding with --enc"),
        (["segment", "no-such-file"], 1, "no-such-file"),
        (["segment", "."], 1, "directory"),
        (["segment", "--model", __file__], 1, "not a jpsk model"),
        (["segment", "--user-words", "no-such-list"], 1, "no-such-list"),
        (["segment", "--encoding", "base64"], 2, "no text encoding"),
        (["parse", "-f", "yaml"], 2, "jsonl"),
        (["parse", "-I1", "--tokenizer", "fugashi"], 2, "raw text only"),
        (["explain", "parser", "--at", 1], 2, "together"),
        (["train", "parser", "a.knp", "-o", "no-such-folder/m.npz"], 2, "no folder"),
    ],
)
def test_an_error_is_one_line_that_names_the_cause(start, arguments, status, cause):
    process = start(*arguments)
    (line,) = complaints(process.communicate("a\n猫\n".encode("cp932"))[1])
    assert line.startswith("jpsk: ")
    assert cause in line
    assert process.returncode == status


@pytest.mark.parametrize("arguments", [["--help"], ["train", "parser", "-h"], ["parse", "-fx"]])
def test_help_and_usage_errors_do_not_load_numba(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "jpsk", *arguments]
    imports = subprocess.run(command, capture_output=True).stderr
    assert b"click" in imports
    assert b"numba" not in imports


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_closed_standard_output_is_one_line():
    command = ["sh", "-c", '"$0" -m jpsk segment >&-', sys.executable]
    done = subprocess.run(command, input=b"a", capture_output=True)
    assert (done.returncode, done.stderr) == (1, b"jpsk: standard output is closed\n")


def test_running_out_of_memory_is_one_line():
    program = (
        "from jpsk.cli import analyze, main\n"
        "analyze.segment.callback = lambda **_: bytearray(1 << 60)\n"
        "main()"
    )
    done = subprocess.run([sys.executable, "-c", program, "segment"], capture_output=True)
    (line,) = complaints(done.stderr)
    assert (done.returncode, line.startswith("jpsk: out of memory")) == (1, True)
