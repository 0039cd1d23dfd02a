"""A look at the corpus as the config now reads it, with what can be corrected."""

import json
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

import pyarrow as pa

from wordaxes.analysis.cautions import cautions_kept
from wordaxes.corpus.metadata.describe import describe, doubts_of
from wordaxes.corpus.metadata.documents import with_units_apart
from wordaxes.corpus.metadata.names import date_pattern
from wordaxes.corpus.metadata.table import MAX_CHARACTERS, addition_of
from wordaxes.corpus.parsing.choice import choose_parser
from wordaxes.corpus.text.formats import excel
from wordaxes.corpus.text.formats.table import FORMATS
from wordaxes.corpus.text.language_tally import LanguageCheck, WrongLanguage
from wordaxes.corpus.text.records import NoSuchField, key_of
from wordaxes.corpus.tokens.batches import unpacked_size
from wordaxes.corpus.tokens.opening import OtherEncoding, WrongEncoding, open_text
from wordaxes.corpus.units import AUTO, FILE
from wordaxes.errors import InputError
from wordaxes.portable import slashed
from wordaxes.progress import log
from wordaxes.server.changing.reading import form_values
from wordaxes.server.project import ServedProject
from wordaxes.vectors.backgrounds.source import usual_for
from wordaxes.workflow.jobs.paths import TEXTS
from wordaxes.workflow.settings.checks import corpus_files
from wordaxes.workflow.settings.schema import SettingError
from wordaxes.workflow.starting.new_config import raw_tokens
from wordaxes.workflow.starting.preview import alike_faults, number_of_documents, units_in
from wordaxes.workflow.starting.sample import CorpusSample, sample_of

DOCUMENTS_SHOWN, FILES_OFFERED, FIELDS_OFFERED, UNITS_OFFERED = 5, 30, 60, 12
_TABLES = ("csv", "jsonl", "json", "excel", "parquet")
_REMEDIES = {
    NoSuchField: "Below, tick the column that holds the text. Or, if this table only describes the "
    "documents, tick it as such.",
    WrongEncoding: "Below, tick it, and choose the encoding in which it was saved.",
}


class Preview:
    """All paths that it gives are as the run will see them, from the project's folder."""

    def __init__(self, project: ServedProject) -> None:
        self._folder = str(project.folder)
        self.plan = plan = project.plan_for_reading()
        self.corpus, self.language = plan.corpus, plan.parser.language
        self.has_uploads = (project.folder / TEXTS).is_dir()
        self.faults: list[tuple[int, str]] = []
        self.sample, files = CorpusSample(LanguageCheck(plan.reading)), dict[str, str | None]()
        try:
            files = corpus_files(plan, self._folder)
            self.sample = sample_of(list(files), plan.reading, files)
        except SettingError as error:
            self.faults.append((1, self.shown(str(error))))
        sample = self.sample
        self.faults += [(len(alike), self._fault(min(alike))) for alike in alike_faults(sample)]
        self.files, self.size = len(files), number_of_documents(sample, len(files))
        self.is_sample = sample.is_cut or sample.files < len(files)
        self.formats = Counter(sample.formats.values()).most_common()
        with cautions_kept() as cautions:
            self.documents = self._documents()
        self.warnings = list(map(self.shown, [*sample.warnings(), *map(str, cautions)]))
        self._check_language()
        if not self.is_sample and not self.faults:
            self._check_text_fields()
        if not self.documents and not self.faults:
            self.faults.append((1, "No text was found.\nAdd files that hold some."))
        tokens = raw_tokens(sample, sum(map(unpacked_size, files))) if sample.formats else 0
        self.parser = choose_parser(self.language, tokens, plan.parser.sample_tokens)
        self.background = usual_for(self.language)

    def shown(self, text: str) -> str:
        return text.replace(self._folder + os.sep, "").replace(f"{slashed(self._folder)}/", "")

    @property
    def as_shown(self) -> str:
        """The settings as the form shows them, by which it later tells what was changed."""
        return json.dumps(form_values(self.plan))

    @property
    def years(self) -> list[str]:
        return sorted(own["date"][:4] for own in self.documents if own["date"])

    @property
    def examples(self) -> list[dict[str, Any]]:
        """A few documents from all over the corpus."""
        opened = sorted(
            (own for own in self.documents if own["opening"]), key=lambda own: own["source"]
        )
        last = len(opened) - 1
        places = {round(last * step / (DOCUMENTS_SHOWN - 1)) for step in range(DOCUMENTS_SHOWN)}
        return [opened[place] for place in sorted(places)] if opened else []

    @property
    def contents(self) -> str:
        return units_in(self.sample)

    @property
    def units(self) -> dict[str, str]:
        """The choices of what a document is, each with how many there would be."""
        some = "at least " if self.is_sample else ""
        offered = {
            name: f"Each {name} ({some}{count:,})"
            for name, count in self.sample.units.most_common(UNITS_OFFERED)
        }
        return {AUTO: "Tell it automatically", FILE: "Each file"} | offered

    @property
    def has_prose(self) -> bool:
        return any(name in FORMATS and FORMATS[name].is_prose for name, _ in self.formats)

    @property
    def fields(self) -> list[str]:
        return _distinct(name for own in self.documents for name in own["fields"])

    @property
    def columns(self) -> list[str]:
        """Those of the corpus's tables, if it has any."""
        sample, lacking = (
            self.sample,
            [e for _, e in self.sample.errors if isinstance(e, NoSuchField)],
        )
        pairs = zip(sample.sources, sample.fields, strict=True)
        rows = [fields for source, fields in pairs if sample.formats[source] in _TABLES]
        named = [*self.corpus.text_fields, *filter(None, [self.corpus.id_field])] if rows else []
        others = (name for error in lacking for name in error.names)
        return _distinct([*named, *(name for fields in rows for name in fields), *others])

    @property
    def tables_without_text(self) -> list[str]:
        """They may be tables of metadata that lie among the texts."""
        return self._files_with(NoSuchField)

    @cached_property
    def encoded_apart(self) -> dict[str, OtherEncoding | None]:
        """The texts and tables that are not UTF-8, each with how it was read, if it could be."""
        files: dict[str, OtherEncoding | None] = dict.fromkeys(self._files_with(WrongEncoding))
        files |= {self.shown(path): how for path, how in sorted(self.sample.encodings.values())}
        metadata = self.corpus.metadata
        for table in metadata.table:
            if table.lower().endswith(excel.FORMAT.suffixes):
                continue
            encoding = metadata.encodings.get(table, metadata.encoding)
            try:
                with open_text(self._placed(table), encoding) as file:
                    file.read(MAX_CHARACTERS)
                files |= {table: file.other_encoding} if file.other_encoding else {}
            except (InputError, OSError):
                files[table] = None
        return files

    @property
    def faulty_uploads(self) -> list[str]:
        files = (file for file in self._files_with(InputError) if file.startswith(f"{TEXTS}/"))
        return list(files)[:FILES_OFFERED]

    @property
    def pattern(self) -> str:
        """One that would take the dates from the files' names."""
        return date_pattern(sorted(set(self.sample.sources)))[0]

    def _placed(self, path: str) -> str:
        return os.path.join(self._folder, os.path.expanduser(path))

    def _check_language(self) -> None:
        """Say what a run would, with the remedies that the page has."""
        try:
            warnings = self.sample.languages.verdict()
        except WrongLanguage as error:
            remedy = f"Choose its language below. To keep this one, type its code: {self.language}."
            self.faults.append((1, f"{str(error).splitlines()[0]}\n{remedy}"))
        else:
            self.warnings += map(self.shown, warnings)

    def _check_text_fields(self) -> None:
        try:
            self.warnings += map(self.shown, self.sample.tables.check(self.corpus.text_fields))
        except NoSuchField as error:
            cause = self.shown(str(error)).splitlines()[0]
            self.faults.append((1, f"{cause}\n{_REMEDIES[NoSuchField]}"))

    def _fault(self, message: str) -> str:
        """With the remedy that the page has for it, in place of the config's."""
        kind = next(type(error) for _, error in self.sample.errors if str(error) == message)
        cause, _, remedy = self.shown(message).partition("\n")
        return f"{cause}\n{_REMEDIES.get(kind, remedy)}"

    def _files_with(self, kind: type[InputError]) -> list[str]:
        errors = self.sample.errors
        return sorted({self.shown(path) for path, error in errors if isinstance(error, kind)})

    def _documents(self) -> list[dict[str, Any]]:
        """With their dates and fields, as the run will give them."""
        sample, metadata = self.sample, self.corpus.metadata
        if not sample.ids:
            return []
        table = pa.table(
            {
                "id": list(map(self.shown, sample.ids)),
                "source": list(map(self.shown, sample.sources)),
                "date": pa.nulls(len(sample.ids), pa.string()),
                "metadata": [
                    self.shown(json.dumps(own, ensure_ascii=False)) for own in sample.fields
                ],
            }
        )
        table = with_units_apart(table)
        tables = tuple(map(self._placed, metadata.table))
        encodings = {self._placed(table): own for table, own in metadata.encodings.items()}
        try:
            table = describe(
                table, **addition_of(**vars(replace(metadata, table=tables, encodings=encodings)))
            )
            for doubt in doubts_of(table):
                log.warning("%s", doubt)
        except (InputError, OSError) as error:
            self.faults.append((1, self.shown(str(error))))
        return [
            row | {"fields": json.loads(row["metadata"]), "opening": sample.openings.get(name, "")}
            for name, row in zip(sample.ids, table.to_pylist(), strict=True)
        ]


def _distinct(names: Iterable[str]) -> list[str]:
    """Each in its first spelling."""
    by_key: dict[str, str] = {}
    for name in names:
        by_key.setdefault(key_of(name), name.strip())
    return list(by_key.values())[:FIELDS_OFFERED]
