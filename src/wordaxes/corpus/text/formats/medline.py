"""MEDLINE, as PubMed exports it. A document is a citation's title and abstract."""

import re
from itertools import groupby

from wordaxes.corpus.text.records import Fields, Format, Record, Records, lines_of
from wordaxes.corpus.tokens.opening import TextFile

_FIELD = re.compile(r"(?=.{4}[-–])([A-Z]{2,4})\s*[-–](.*)", re.DOTALL)
_MEDLINE = {"DP": "date", "TI": "title", "JT": "journal", "LA": "language"}


def read_medline(file: TextFile, fields: Fields) -> Records:
    for is_filled, run in groupby(lines_of(file), lambda line: bool(line[1].strip())):
        lines, values, code = list(run), dict[str, str](), ""
        for _, line in lines:
            match = _FIELD.fullmatch(line)
            code, text = match.groups() if match else (code, line)
            values[code] = f"{values.get(code, '')} {text.strip()}".strip()
        if is_filled:
            about = {name: values[code] for code, name in _MEDLINE.items() if code in values}
            text = f"{values.get('TI', '')}\n\n{values.get('AB', '')}"
            number = lines[0][0]
            yield Record(number, values.get("PMID", f"{file.path}:{number}"), [text], about)


FORMAT = Format("medline", read_medline, start=r"PMID[-–]\s*\d")
