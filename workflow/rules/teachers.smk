# The word2vec vectors that the search imitates.

TEACHERS = config["teachers"]


def teacher_memory(dimensions):
    """gensim holds two matrices of float32, and makes the first through a copy."""
    return 600 + sum(config["vocabulary"]["targets"].values()) * dimensions * 12 // 1_000_000


rule write_sentences:
    """Write each sentence's target words, for gensim."""
    input:
        shards=experiment.shards(),
        targets=TARGETS,
    output:
        sentences="results/teachers/sentences.txt",
    log:
        "logs/write_sentences.log",
    threads: 1
    resources:
        mem_mb=500 + SHARD_MB,
    params:
        **step("teachers.sentences:write_sentences", {"tags": config["corpus"]["tags"]}),
    shell:
        CALL


rule train_teacher:
    """Train word2vec on the corpus."""
    input:
        sentences="results/teachers/sentences.txt",
        targets=TARGETS,
    output:
        vectors="results/teachers/{teacher}.bin",
    log:
        "logs/train_teacher/{teacher}.log",
    wildcard_constraints:
        teacher=one_of(name for name in TEACHERS if name not in experiment.teacher_files),
    threads: lambda w: 1 if TEACHERS[w.teacher]["deterministic"] else 16
    resources:
        mem_mb=lambda w: teacher_memory(TEACHERS[w.teacher]["dimensions"]),
    params:
        **step("teachers.train:train_teacher", lambda w: experiment.training(w.teacher)),
    shell:
        CALL


rule adopt_teacher:
    """Take the targets' vectors from the user's file."""
    input:
        file=lambda w: experiment.teacher_files[w.teacher],
        targets=TARGETS,
    output:
        vectors="results/teachers/{teacher}.bin",
    log:
        "logs/adopt_teacher/{teacher}.log",
    wildcard_constraints:
        teacher=one_of(experiment.teacher_files),
    threads: 1
    resources:
        mem_mb=teacher_memory(1000),
    params:
        **step("teachers.adopt:adopt_vectors"),
    shell:
        CALL
