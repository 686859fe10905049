import pytest

from sorites.files import write_lines


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    def lines():
        yield "new"
        raise KeyboardInterrupt

    (tmp_path / "file").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_lines(str(tmp_path / "file"), lines())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
