import pytest

from generator.store.files import write_file


@pytest.mark.parametrize("old", [b"", b"ab", b"much longer than the new"])
def test_a_written_file_holds_nothing_of_the_old_one(tmp_path, old):
    file = tmp_path / "new folder" / "file"
    write_file(file, old)
    write_file(file, b"new")
    assert file.read_bytes() == b"new"
