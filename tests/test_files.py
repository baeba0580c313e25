from jpsk.files import atomic_write


def test_a_private_file_is_private_while_it_is_replaced_and_after(tmp_path):
    (path := tmp_path / "mine.npz").touch(0o600)
    private = path.stat().st_mode
    with atomic_write(path) as file:
        assert {each.stat().st_mode for each in tmp_path.iterdir()} == {private}
        file.write(b"new")
    assert (path.read_bytes(), path.stat().st_mode) == (b"new", private)
