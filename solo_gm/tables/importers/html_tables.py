"""Reading an HTML <table>, which some Markdown has in place of pipes."""

from html import escape

from solo_gm.tables.importers.markup import LenientHtmlParser


class _Rows(LenientHtmlParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[int, list[list[str]]]] = []
        self.cell: list[str] = []
        self.headed = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "tr":
            self.rows.append((self.getpos()[0] - 1, []))
        elif tag in ("td", "th") and self.rows:
            self.cell = []
            self.rows[-1][1].append(self.cell)
            if tag == "th" and len(self.rows) == 1:
                self.headed = True
        elif tag in ("br", "p", "li"):
            self.cell.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr"):
            self.cell = []

    def handle_data(self, data: str) -> None:
        self.cell.append(escape(data, quote=False))


def html_rows(html: str, first_line: int) -> list[tuple[int, list[str]]]:
    """The line number and the cells of each row, with a rule under any header."""
    parser = _Rows()
    parser.read(html)
    rows = [(first_line + at, ["".join(cell) for cell in cells]) for at, cells in parser.rows]
    return [rows[0], (first_line, ["-"]), *rows[1:]] if parser.headed else rows
