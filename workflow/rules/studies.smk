# The config's studies.

from pathlib import Path

from wordaxes.analysis.coding.files import files_of_codings


def model_of_study(wildcards):
    """The folders of the models that it needs, under the names that the job reads them by."""
    study, folders = experiment.studies[wildcards.study], {}
    for name, model in {"stored": study.model, "compared": study.compared}.items():
        if model:
            subset, _, model = model.rpartition("/")
            scope = f"subsets/{subset}/" if subset else ""
            folders[name] = paths.model_folder(parse_model(model), scope)
    return folders


def study_of(wildcards):
    study = experiment.studies[wildcards.study]
    asked = {"query": study.question.name(), "arguments": study.arguments, "note": study.note}
    return asked | {"name": wildcards.study, "results": "results"}


def reads_of_study(wildcards):
    model = (experiment.studies[wildcards.study].model or "").rpartition("/")[2]
    return model_of_study(wildcards) | {"pins": [model, f"studies.{wildcards.study}"]}


def codes_of_study(wildcards):
    rests_on_codes = experiment.studies[wildcards.study].question.rests_on_codes
    return list(map(str, files_of_codings(Path()))) if rests_on_codes else []


rule run_study:
    """Ask one question, and write its table, its plots and its page."""
    input:
        lambda w: list(map(listing, model_of_study(w).values())),
        rules.join_index.output.manifest,
        paths.DOCUMENTS,
        paths.DUPLICATES,
        paths.SHARING,
        paths.ENCODER,
    output:
        study=listing(paths.STUDY),
    log:
        "logs/run_study/{study}.log",
    wildcard_constraints:
        study=one_of(experiment.studies),
    group:
        "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.studying),
    params:
        **step(
            "presentation.pages.mailing:write_study",
            study_of,
            reads=reads_of_study,
            watches=codes_of_study,
        ),
    shell:
        CALL


rule name_study:
    """Let a study's folder be asked for."""
    input:
        listing(paths.STUDY),
    output:
        directory(paths.STUDY),
    wildcard_constraints:
        study=one_of(experiment.studies),
    localrule: True


WANTED += [listing(paths.STUDY.format(study=name)) for name in experiment.studies]
