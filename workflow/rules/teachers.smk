# The word2vec vectors that the search imitates.

TEACHERS = config["teachers"]


rule write_sentences:
    """Write each sentence's target words, for gensim."""
    input:
        shards=experiment.shards(),
        targets=TARGETS,
    output:
        sentences="results/teachers/sentences.txt",
    log:
        "logs/write_sentences.log",
    group:
        "vocabulary"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.listing),
    params:
        **step("teachers.sentences:write_sentences", experiment.wording()),
    shell:
        CALL


rule train_teacher:
    """Train word2vec on the corpus."""
    input:
        sentences="results/teachers/sentences.txt",
        targets=TARGETS,
    output:
        vectors="results/teachers/{teacher}.bin",
        guide="results/teachers/guides/{teacher}.bin",
    log:
        "logs/train_teacher/{teacher}.log",
    wildcard_constraints:
        teacher=one_of(name for name in TEACHERS if name not in experiment.teacher_files),
    conda:
        environment("core")
    threads: needs.teacher_threads
    resources:
        **growing(needs.training),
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
        guide="results/teachers/guides/{teacher}.bin",
    log:
        "logs/adopt_teacher/{teacher}.log",
    wildcard_constraints:
        teacher=one_of(experiment.teacher_files),
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.adopting),
    params:
        **step("teachers.adopt:adopt_vectors"),
    shell:
        CALL
