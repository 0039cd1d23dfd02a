"""The public `Corpus`."""

from wordaxes.public.shared import AsksOfTexts


class Corpus(AsksOfTexts):
    """A project's texts. Open them with `wordaxes.load_corpus`, or as `model.corpus`.

    A query is text such as `we cannot`, an entry such as `credit-n`, alternatives and wildcards
    such as `liberty|free*`, a pattern in CQL, or for a model `theme:tax`. A part is named by the
    fields of `documents`, as in `{"year": "1945..1975"}`. `top` is the number of rows, or None for
    all. Whatever the user can put right raises `InputError`.
    """

    def __repr__(self) -> str:
        return f"<wordaxes corpus: {len(self.words):,} words>"
