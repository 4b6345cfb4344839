"""`pytest --handmorra DIR`: each recording under DIR is a test, which checks it and reruns it.

pytest loads this module in every project that has handmorra installed, so it imports no more of
handmorra than the names of recordings until a test of one runs.
"""

import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

import handmorra
from handmorra.recording import is_recording_name, recordings_among

OPTION = "--handmorra"
_FOLDERS = pytest.StashKey[list[Path]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    about = "check and rerun each handmorra recording under DIR (default: the current folder)"
    group = parser.getgroup("handmorra")
    group.addoption(OPTION, action="append", nargs="?", const=".", metavar="DIR", help=about)


def pytest_configure(config: pytest.Config) -> None:
    """A typed folder is always run. One from `addopts` gives way to the paths that are typed."""
    is_typed = any(str(word).startswith(OPTION) for word in config.invocation_params.args)
    here = config.invocation_params.dir
    folders = config.stash[_FOLDERS] = []
    for name in config.getoption(OPTION) or ():
        folder = here / name if is_typed and (here / name).exists() else config.rootpath / name
        if not folder.exists():
            raise pytest.UsageError(f"{OPTION}: {name} does not exist.")
        if not any(is_recording_name(it.name) for it in recordings_among([folder], warnings.warn)):
            raise pytest.UsageError(f"{OPTION}: {name} holds no .jsonl or .jsonl.gz recording.")
        folders.append(folder.resolve())
        if is_typed or config.args_source is not pytest.Config.ArgsSource.ARGS:
            collected = ((here / path).resolve() for path in config.args)
            if not any(map(folder.resolve().is_relative_to, collected)):
                config.args.append(str(folder))


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """Enter a folder that was asked for, even if pytest would pass over its name, as `build`."""
    folders = config.stash[_FOLDERS]
    return False if any(it.is_relative_to(collection_path) for it in folders) else None


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    folders = parent.config.stash[_FOLDERS]
    if folders and is_recording_name(file_path.name):
        places = (file_path, file_path.resolve(), file_path.parent.resolve())
        if any(place.is_relative_to(folder) for place in places for folder in folders):
            return RecordingFile.from_parent(parent, path=file_path)
    return None


class RecordingFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield RecordingTest.from_parent(self, name="rerun")


class RecordingTest(pytest.Item):
    def runtest(self) -> None:
        try:
            recording = handmorra.load_recording(self.path)
            faults = [*recording.check(), *map(str, recording.rerun())]
        except handmorra.HandmorraError as error:
            faults = [str(error)]
        if faults:
            pytest.fail("\n".join(faults), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, Any]:
        return self.path, 0, self.path.name
