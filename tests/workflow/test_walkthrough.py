import pytest

from wordaxes.vectors.models.storage import StoredModel
from wordaxes.workflow.project import Project
from wordaxes.workflow.walkthrough import text_to_model

import raw_projects
import runs


def test_one_function_makes_the_workflows_model(tmp_path, stanza_folder):
    changes = {"parser.model": str(stanza_folder), "paper": False, "models": ["SD-themes"]}
    folder = raw_projects.make(tmp_path / "project", changes)
    run = runs.snakemake(folder, None, "results/models/SD-themes")
    assert run.returncode == 0, run.stdout
    expected = StoredModel(str(folder / "results/models/SD-themes"))

    files = sorted(map(str, folder.glob("text/*")))
    model = text_to_model(files, Project(folder).plan(), str(stanza_folder), tmp_path / "scratch")
    assert (list(model.frequencies), list(model.axes)) == (expected.words, expected.axes)
    weights = [axis.weight for axis in model.axes]
    assert model.values.toarray() * weights == pytest.approx(expected.values.toarray())
    assert len(expected.axes) > 1
