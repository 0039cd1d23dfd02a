# The vectors that the axes learn from.

from wordaxes.corpus.tokens.batches import SAMPLE_TOKENS

TRAINED = one_of(sorted(plan.teachers.keys() - {*experiment.teacher_files, *experiment.factored}))
BLOCK_PAIRS = TEMP + "/pairs/{teacher}/{block}.npz"


rule count_pairs:
    """Count a block of the targets with every target."""
    input:
        listed_index,
        targets=paths.TARGETS,
    output:
        part=temp(BLOCK_PAIRS),
    log:
        "logs/count_pairs/{teacher}/{block}.log",
    priority: 1
    group:
        "pairs"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.counting_pairs),
    params:
        **step(
            "vectors.teachers.svd:count_pairs",
            lambda w: block_of(w)
            | {"window": experiment.training(w.teacher)["window"]}
            | {"decay": plan.counting.decay},
            reads=index_of,
        ),
    shell:
        CALL


rule factor_counts:
    """Take the SVD of those counts."""
    input:
        parts=of_each_block(BLOCK_PAIRS, corpus.blocks(SAMPLE_TOKENS)),
        targets=paths.TARGETS,
    output:
        vectors=paths.TEACHER,
        centred=paths.CENTRED,
    log:
        "logs/factor_counts/{teacher}.log",
    wildcard_constraints:
        teacher=one_of(experiment.factored),
    priority: 1
    conda:
        environment("core")
    threads: estimates.factoring_threads
    resources:
        **growing(estimates.factoring),
    params:
        **step(
            "vectors.teachers.svd:factor_counts",
            lambda w: {"dimensions": experiment.training(w.teacher)["dimensions"]},
            uses_threads=True,
        ),
    shell:
        CALL


rule write_sentences:
    """Write each sentence's target words, for gensim."""
    input:
        listed_shards,
        **CORRECTIONS,
        targets=paths.TARGETS,
    output:
        sentences=temp(TEMP + "/sentences/{teacher}.txt"),
    log:
        "logs/write_sentences/{teacher}.log",
    wildcard_constraints:
        teacher=TRAINED,
    group:
        "vocabulary"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.listing),
    params:
        **step("vectors.teachers.sentences:list_sentences", experiment.wording, reads=shards_of),
    shell:
        CALL


rule train_teacher:
    """Train word2vec on the corpus."""
    input:
        sentences=rules.write_sentences.output.sentences,
        targets=paths.TARGETS,
    output:
        vectors=paths.TEACHER,
        centred=paths.CENTRED,
    log:
        "logs/train_teacher/{teacher}.log",
    wildcard_constraints:
        teacher=TRAINED,
    conda:
        environment("core")
    threads: estimates.teacher_threads
    resources:
        **growing(estimates.training),
    params:
        **step(
            "vectors.teachers.train:train_teacher",
            lambda w: experiment.training(w.teacher),
            uses_threads=True,
        ),
    shell:
        CALL


rule adopt_teacher:
    """Take the targets' vectors from the user's file."""
    input:
        targets=paths.TARGETS,
    output:
        vectors=paths.TEACHER,
        centred=paths.CENTRED,
    log:
        "logs/adopt_teacher/{teacher}.log",
    wildcard_constraints:
        teacher=one_of(experiment.teacher_files),
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.adopting),
    params:
        **step(
            "vectors.teachers.adopt:adopt_vectors",
            lambda w: {"file": experiment.teacher_files[w.teacher]},
            watches=lambda w: [experiment.teacher_files[w.teacher]],
        ),
    shell:
        CALL
