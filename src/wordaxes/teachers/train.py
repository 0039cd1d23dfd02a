"""Train a word2vec teacher with gensim."""

from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from wordaxes.progress import Progress
from wordaxes.teachers.guide import write_guide
from wordaxes.teachers.vectors import write_vectors
from wordaxes.vocabulary.lists import read_word_counts

AUTO_WORDS = 10_000_000


def train_teacher(
    sentences: str,
    targets: str,
    vectors: str,
    guide: str,
    architecture: str,
    dimensions: int,
    window: int,
    sample: float,
    epochs: int | str,
    seed: int,
    deterministic: bool,
    threads: int,
) -> None:
    counts = read_word_counts(targets)
    passes = epochs if isinstance(epochs, int) else enough_epochs(sum(counts.values()))
    model = Word2Vec(
        sg=int(architecture == "skipgram"),
        vector_size=dimensions,
        window=window,
        sample=sample,
        seed=seed,
        min_count=1,
        workers=1 if deterministic else threads,
    )
    model.build_vocab_from_freq(counts)
    model.train(
        corpus_file=sentences,
        total_words=sum(counts.values()),
        epochs=passes,
        callbacks=[_EpochProgress(Progress(f"Training {vectors}", passes))],
    )
    write_vectors(vectors, {word: model.wv[word] for word in counts})
    # A word's own and its context vector together agree with people better than either does.
    model.wv.vectors += model.syn1neg
    del model.syn1neg
    write_guide(guide, list(counts), model.wv.vectors[[model.wv.get_index(w) for w in counts]])


def enough_epochs(words: int) -> int:
    """What `auto` means. A small corpus needs more passes before its vectors part ways."""
    return min(max(round(AUTO_WORDS / words), 5), 50)


class _EpochProgress(CallbackAny2Vec):  # type: ignore[misc]
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._epochs = 0

    def on_epoch_end(self, model: Word2Vec) -> None:
        self._epochs += 1
        self._progress.update(self._epochs, f"epoch {self._epochs}")
