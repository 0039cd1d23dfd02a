# The word2vec vectors that the axes imitate.

TRAINED = one_of(name for name in config["teachers"] if name not in experiment.teacher_files)


rule write_sentences:
    """Write each sentence's target words, for gensim."""
    input:
        listed_shards,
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
        **step("teachers.sentences:list_sentences", experiment.wording, reads=shards_of),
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
        **step("teachers.train:train_teacher", lambda w: experiment.training(w.teacher)),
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
            "teachers.adopt:adopt_vectors",
            lambda w: {"file": experiment.teacher_files[w.teacher]},
            watches=lambda w: [experiment.teacher_files[w.teacher]],
        ),
    shell:
        CALL
