import pytest

from solo_gm.tables.importers.importer import import_paths
from solo_gm.tables.library import Library
from solo_gm.tables.ranges import format_spans
from solo_gm.tables.rolling import roll


class Shelf:
    """A library, and a folder of files to import into it."""

    def __init__(self, folder):
        self.files, self.library = folder / "files", Library(folder / "tables")
        self.files.mkdir()

    def write(self, name, content):
        path = self.files / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def take(self, name, content, force=False):
        return self.take_paths(self.write(name, content), force=force)

    def take_paths(self, *paths, force=False):
        self.report = import_paths(paths, Library(self.library.folder), force)
        self.problems = [line.replace(f"{self.files}/", "") for line in self.report.problems]
        return [each.id for each in self.report.tables]

    def table(self, key):
        return self.library.closure(key)[key]

    def rows(self, key):
        """The dice, then each row as "1-3 text|more"."""
        table = self.table(key)
        pairs = zip(table.spans, table.rows, strict=True)
        return [table.dice, *(f"{format_spans(s)} {'|'.join([r.text, *r.more])}" for s, r in pairs)]

    def text(self, key, value=None, faces=()):
        left = list(faces)
        return roll(key, self.library.closure(key), lambda _: left.pop(0), value).text


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path)
