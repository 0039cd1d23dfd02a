# What shapes the axes from outside the corpus: a background, or an earlier model.

BACKGROUND = experiment.background
FETCHES_BACKGROUND = bool(BACKGROUND) and BACKGROUND.kind == "fetched"
# An input of every job that follows the earlier model.
EARLIER = {"earlier": paths.EARLIER} if experiment.earlier else {}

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
                {"source": list(BACKGROUND)},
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


if EARLIER:

    rule read_earlier:
        """Copy what is needed of the earlier model, whose folder this run may build again."""
        input:
            distrusting,
        output:
            earlier=paths.EARLIER,
            earlier_liking=paths.EARLIER_LIKING,
        log:
            "logs/read_earlier.log",
        localrule: True
        conda:
            environment("core")
        threads: 1
        resources:
            **growing(estimates.adopting),
        params:
            **step(
                "vectors.models.earlier:read_earlier",
                {"folder": experiment.earlier.folder, "identity": experiment.earlier.identity}
                | {
                    "counting": {
                        key: config["counting"][key] for key in ("window", "max_arcs", "decay")
                    }
                },
            ),
        shell:
            CALL
