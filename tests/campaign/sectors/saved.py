"""A sector's text as Windows and spreadsheets save it."""

import csv
import io


def as_spreadsheet(text, separator, quoting=csv.QUOTE_MINIMAL):
    """Split at tabs, with numbers shorn of their zeros and every row padded to one width."""
    rows = [[str(int(cell)) if cell.isdecimal() else cell for cell in line.split("\t")] for line in text.split("\n")]
    width = max(2, *map(len, rows))
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator, quoting=quoting).writerows(row + [""] * (width - len(row)) for row in rows)
    return saved.getvalue()


SAVED = {
    "as it is": lambda text: text.encode(),
    "Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Notepad, ANSI": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "an old Mac": lambda text: text.replace("\n", "\r").encode(),
    "trimmed": lambda text: "\n".join(line.rstrip() for line in text.split("\n")).strip().encode(),
    "under a title": lambda text: f"Our campaign, 1105\n\n{text}".encode(),
    "CSV": lambda text: as_spreadsheet(text, ",").encode("utf-8-sig"),
    "CSV with semicolons": lambda text: as_spreadsheet(text, ";").encode("cp1252"),
    "CSV, all quoted": lambda text: as_spreadsheet(text, ",", csv.QUOTE_ALL).encode(),
    "Unicode text": lambda text: as_spreadsheet(text, "\t").encode("utf-16"),
}
