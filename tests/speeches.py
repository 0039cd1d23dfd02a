"""Thirty made-up speeches in English. Early ones speak of trade, and late ones of health."""

import csv
import io
import random
import zipfile

SUBJECTS = {
    "trade": ("merchant sailor vessel", "carried sold loaded", "cotton tobacco timber", "harbor"),
    "law": ("judge court jury", "heard decided dismissed", "case claim appeal", "capital"),
    "farms": ("farmer settler family", "planted grew harvested", "wheat corn barley", "valley"),
    "health": ("doctor nurse surgeon", "treated examined cured", "patient child veteran", "clinic"),
}
YEARS = range(1900, 1990, 3)


def speech(year):
    draw, lateness = random.Random(year), (year - YEARS[0]) / (YEARS[-1] - YEARS[0])
    sentences = []
    for subject in draw.choices(list(SUBJECTS), [1.1 - lateness, 0.6, 0.6, 0.1 + lateness], k=12):
        who, did, what, where = (draw.choice(words.split()) for words in SUBJECTS[subject])
        kind = draw.choice(["old", "young", "honest", "poor"])
        sentences.append(f"The {kind} {who} {did} the {what} in the {where}.")
    return " ".join(sentences)


def speaker(year):
    return f"speaker{(year - YEARS[0]) // 6}"


def write_zip(path):
    with zipfile.ZipFile(path, "w") as archive:
        for year in YEARS:
            archive.writestr(f"speeches/{year}-{speaker(year)}.txt", speech(year))
        archive.writestr("__MACOSX/speeches/._1900-speaker0.txt", b"\0\5\x16\7")
    return path


def write_csv(path):
    """As Excel saves it in much of Europe, with a text column of another name."""
    writer = csv.writer(table := io.StringIO(), delimiter=";")
    writer.writerow(["Delivered", "Speaker", "Speech"])
    writer.writerows([f"03/02/{y}", speaker(y), f"{speech(y)} Voilà the café."] for y in YEARS)
    path.write_bytes(table.getvalue().encode("cp1252"))
    return path
