import pytest

from solo_gm.datafiles.text_files import read_text
from solo_gm.scenario.reader import read_file

TEXTS = ["1. Na\u00efve\n2. Sly", "The miller\u2019s ghost\nCaf\u00e9 \u2013 closed", "plain", ""]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", TEXTS)
def test_tables_and_adventures_are_read_in_each_encoding(tmp_path, text, encoding):
    (path := tmp_path / "t").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_text(path, 1000) == read_file(path) == text


@pytest.mark.parametrize("text", ["\u00a35\n\u20ac6", "1,\u00bd\n2,\u00d7", "|+|#|$$ \u00b1"])
def test_short_utf_8_full_of_symbols_is_not_taken_for_windows_1252(tmp_path, text):
    (path := tmp_path / "t").write_bytes(text.encode())
    assert read_text(path, 1000) == text
