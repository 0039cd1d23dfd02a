"""Which projects a user has: those in their folder of projects, and any that they have opened."""

from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path, user_documents_path

from wordaxes.textfiles import read_json, replace_json
from wordaxes.workflow.jobs.paths import CONFIG

MOST_REMEMBERED = 50


def projects_folder() -> Path:
    return user_documents_path() / "wordaxes"


def recent_projects() -> list[Path]:
    """List them, with the one that was opened last first."""
    opened = [folder for folder in map(Path, _opened()) if (folder / CONFIG).is_file()]
    own = sorted(folder for folder in projects_folder().glob("[!.]*") if folder.is_dir())
    return list(dict.fromkeys([*opened, *own]))


def note_opened(folder: Path) -> None:
    with suppress(OSError):
        replace_json(_list_file(), list(dict.fromkeys([str(folder), *_opened()]))[:MOST_REMEMBERED])


def _opened() -> list[str]:
    with suppress(OSError, ValueError, TypeError):
        return list(map(str, read_json(_list_file())))
    return []


def _list_file() -> Path:
    return user_data_path("wordaxes", appauthor=False) / "projects.json"
