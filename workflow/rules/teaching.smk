# A background, which teaches a model from outside the corpus.

BACKGROUND = experiment.background
FETCHES_BACKGROUND = bool(BACKGROUND) and BACKGROUND.kind == "fetched"

if FETCHES_BACKGROUND:

    rule fetch_background:
        """Download the background, on the host that submits the jobs, unless the user has it."""
        input:
            distrusting,
        output:
            fetched=WORK + "/background/fetched.json",
        log:
            "logs/fetch_background.log",
        # With no network, the run should stop before the parser's long work.
        priority: 2000
        localrule: True
        conda:
            environment("spacy")
        threads: 1
        resources:
            **growing(estimates.fetching),
        params:
            **step("vectors.backgrounds.read:fetch_background", {"name": BACKGROUND.place}),
        shell:
            CALL


if BACKGROUND:

    rule read_background:
        """Take the targets' vectors from the background."""
        input:
            **({"fetched": rules.fetch_background.output.fetched} if FETCHES_BACKGROUND else {}),
            targets=paths.TARGETS,
        output:
            general=WORK + "/background/general.npz",
            origin=paths.ORIGIN,
        log:
            "logs/read_background.log",
        priority: 1
        conda:
            environment("spacy" if BACKGROUND.kind in ("fetched", "spacy") else "core")
        threads: 1
        resources:
            **growing(estimates.reading_background),
        params:
            **step(
                "vectors.backgrounds.read:read_background",
                {"source": BACKGROUND},
                watches=BACKGROUND.files,
            ),
        shell:
            CALL

    rule join_background:
        """Make one teacher of the background and the corpus's own."""
        input:
            general=rules.read_background.output.general,
            origin=paths.ORIGIN,
            teacher=paths.CENTRED.format(teacher=experiment.teacher_beside_background),
            targets=paths.TARGETS,
        output:
            centred=paths.JOINED,
            meanings=paths.MEANINGS,
            own_terms="results/vocabulary/own-terms.tsv",
        log:
            "logs/join_background.log",
        priority: 1
        conda:
            environment("core")
        threads: 1
        resources:
            **growing(estimates.reading_background),
        params:
            **step("vectors.backgrounds.join:join_background"),
        shell:
            CALL
