"""How much of a corpus has grammatical relations."""

from wordaxes.analysis.cautions import Caution, Remedy
from wordaxes.analysis.reading.collection import Collection
from wordaxes.corpus.tokens.shards import read_manifest


def warn_of_unparsed(collection: Collection) -> bool:
    """Warn if only some tokens have relations, and say whether that is so.

    In a quick run only the sample has them. A corpus may also have unparsed files.
    """
    folders = {str(shard.path.parent) for shard in collection.index.shards}
    sources = [source for folder in folders for source in read_manifest(folder)["sources"]]
    parsed, total = (sum(own[key] for own in sources) for key in ("parsed_tokens", "tokens"))
    if is_sample := 0 < parsed < total:
        text = (
            f"Only {parsed:,} of the corpus's {total:,} tokens have grammatical relations, so what "
            "is counted by those is of that sample alone."
        )
        advice = "If the text is raw, parse it all, with parser.quick: false in config.yaml"
        Caution("sample", text, Remedy(advice)).warn()
    return is_sample
