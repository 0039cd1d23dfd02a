"""Stream a batch of parsed files into token shards."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from wordaxes.arrays import Rows
from wordaxes.corpus.tokens.blocks import LAYOUTS, Block, block_of, read_block, sure_end
from wordaxes.corpus.tokens.columns import ROWS_LOOKED_AT, Columns, Unclear, find_columns
from wordaxes.corpus.tokens.lines import BLOCK_CHARACTERS, Lines, LineStream
from wordaxes.corpus.tokens.opening import open_text
from wordaxes.corpus.tokens.overlap import Share, in_processes, overlapping, waiting
from wordaxes.corpus.tokens.shards import Document, ShardWriter
from wordaxes.corpus.tokens.structures import Nesting, Structures
from wordaxes.corpus.units import AUTO
from wordaxes.corpus.versions import READER_VERSION
from wordaxes.errors import InputError, at_line, counted, excerpt
from wordaxes.progress import Progress, log


def read_batch(
    files: Sequence[str],
    shards: str,
    format: str,
    encoding: str,
    on_error: str,
    shard_tokens: int,
    columns: Sequence[str] = (),
    encodings: Mapping[str, str] | None = None,
    threads: int = 1,
    unit: str = AUTO,
) -> None:
    """`shards` is the folder to fill. `encodings` are those of single files."""
    sizes = list(map(os.path.getsize, files))
    more = f" and {len(files) - 1:,} more" if len(files) > 1 else ""
    progress = Progress(f"Reading {files[0]}{more}", sum(sizes))
    bytes_done = 0
    with in_processes(threads, 2 * BLOCK_CHARACTERS) as share, overlapping(threads) as start:
        writer = ShardWriter(shards, shard_tokens, start)
        for path, size in zip(files, sizes, strict=True):
            with open_text(path, (encodings or {}).get(path, encoding)) as file:
                reader = _FileReader(path, writer, format, on_error, columns, unit)
                started = deque[Callable[[], Block]]()
                for block in reader.blocks(LineStream(file, start), share):
                    started.append(block)
                    if len(started) > waiting(threads):
                        reader.write(started.popleft()())
                    progress.update(bytes_done + file.bytes_read())
                for block in started:
                    reader.write(block())
                if file.other_encoding:
                    writer.note_skipped([file.other_encoding.as_note()])
            bytes_done += size
            log.info("%s", reader.source)
            if skipped := reader.source.skipped_sentences:
                broken = counted(skipped, "broken sentence")
                log.warning("%s: left out %s, listed in corpus/skipped.tsv.", path, broken)
        writer.close({"reader_version": READER_VERSION, "encoding": encoding})


class _FileReader:
    def __init__(
        self,
        path: str,
        writer: ShardWriter,
        format: str,
        on_error: str,
        columns: Sequence[str],
        unit: str,
    ) -> None:
        self.source = writer.begin_source(path, "empty")
        self._writer = writer
        self._format, self._named = format, columns
        self._on_error = on_error
        self._unit, self._nesting, self._document = unit, Nesting(path, ()), Document("")

    def blocks(self, stream: LineStream, share: Share) -> Iterator[Callable[[], Block]]:
        """Each block's whole sentences, whose making has been started if it needs no other line."""
        columns = None
        for data in stream:
            if columns is None:
                path = self.source.path
                if not (
                    columns := columns_of(
                        stream.lines(), path, self._format, self._named, self._unit
                    )
                ):
                    continue
                self._nesting = Nesting(path, columns.structures)
            self.source.format = columns.format
            if not stream.at_end and (end := sure_end(data, columns.format)):
                with_break = memoryview(data)[: data.index(b"\n", end) + 1]
                yield share(partial(read_block, first=stream.first, columns=columns), with_break)
                stream.hand_back_from(end)
                continue
            lines, layout = stream.lines(), LAYOUTS[columns.format](columns)
            structure = layout.structure(lines)
            last_break = int(np.flatnonzero(structure.breaks).max(initial=0))
            stop = len(lines) if stream.at_end else last_break
            yield partial(block_of, lines, layout, structure, stop)
            stream.hand_back(lines, stop)

    def write(self, block: Block) -> None:
        broken = [(line, reason) for line, kind, reason in block.skipped if kind == "sentence"]
        if broken and self._on_error == "stop":
            line, reason = broken[0]
            remedy = "Fix the line, or set corpus.on_error: skip to leave such sentences out."
            raise InputError(f"{at_line(self.source.path, line)}: {reason}.\n{remedy}")
        self._writer.note_skipped(block.skipped)
        self.source.skipped_sentences += len(broken)
        self.source.stray_lines += len(block.skipped) - len(broken)
        documents = [self._document, *map(self._nesting.document_at, block.marks)]
        of_sentences = [documents[owner] for owner in block.owners]
        self._writer.write(block.tokens, block.lengths, of_sentences, block.written)
        self._document = documents[-1]


def columns_of(
    lines: Lines, path: str, format: str, named: Sequence[str], unit: str = AUTO
) -> Columns | None:
    """The columns of most lines, or None while there are only markup and comments."""
    remarks = (lines.filled == 1) & (lines.start_with("<") | lines.start_with("#"))
    markup = lines.matching(r"^(#.*|<[^>]*>)$", remarks)
    content = np.flatnonzero(~lines.blank & ~markup)
    if not len(content):
        return None
    tabbed = content[lines.filled[content] > 1]
    rows = tabbed if len(tabbed) else content
    width = int(np.bincount(lines.width[rows]).argmax())
    usual = rows[lines.width[rows] == width][:ROWS_LOOKED_AT]
    place = at_line(path, lines.first + int(usual[0]))
    try:
        if not len(tabbed):
            raise Unclear("has no tabs")
        cells = [_stripped(lines, at, usual) for at in range(width)]
        columns = find_columns(map(lines.line, range(content[0])), cells, named)
    except Unclear as cause:
        raise InputError(
            f"{place}: {excerpt(lines.line(int(usual[0])))} {cause}.\n"
            "A parsed file has a token a line, in columns separated by tabs. Name them in "
            "corpus.columns, as in [word, _, lemma, tag]. Keep other files out of corpus.files "
            "with a pattern such as corpus/*.conllu."
        ) from None
    if format not in ("auto", columns.format):
        raise InputError(
            f"{place}: {len(columns.names)} columns make this file {columns.format}, but "
            f"corpus.format is {format}.\nSet corpus.format: auto."
        )
    if columns.format == "vertical":
        return columns._replace(structures=Structures(lines).down_to(unit))
    return columns


def _stripped(lines: Lines, column: int, rows: Rows) -> list[str]:
    cells = lines.column(column, rows)
    distinct = list(map(str.strip, cells.dictionary.to_numpy(zero_copy_only=False)))
    return [distinct[at] for at in cells.indices.to_numpy().tolist()]
