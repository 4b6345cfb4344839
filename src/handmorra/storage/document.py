"""A versioned JSON file: migrated when read, changed under a lock, and set aside if damaged."""

import contextlib
import itertools
import json
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from handmorra.atomic import (
    StorageError,
    clear_drafts,
    replace_file,
    saving,
    write_atomically,
)
from handmorra.errors import HandmorraError
from handmorra.schema import Json, Migration, migrated
from handmorra.storage import home
from handmorra.textfile import parse_json, read_text

# Seconds to wait for another game, which holds the lock for milliseconds.
LOCK_LIMIT = 5.0

Warn = Callable[[str], None]
Content = TypeVar("Content")


class NewerVersionError(StorageError):
    """A later release wrote the file, and this one must leave it alone."""


class _DamageError(Exception):
    """Says what is wrong, starting with the file's path."""


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other games from changing the user's folder while `path` is changed."""
    from filelock import FileLock, Timeout

    with contextlib.ExitStack() as held:
        with saving(path):
            home().mkdir(parents=True, exist_ok=True)
            # Some network drives have no locks. Writes are still atomic there.
            with contextlib.suppress(NotImplementedError):
                try:
                    held.enter_context(FileLock(home() / ".lock", timeout=LOCK_LIMIT))
                except Timeout as error:
                    raise StorageError(
                        f"{path} cannot be saved: another handmorra holds the folder. Close it."
                    ) from error
                for folder in (home(), home() / "profiles"):
                    clear_drafts(folder)
        yield


def aside_of(path: Path) -> Path:
    """The first free name under which a damaged file can be kept."""
    names = (f"{path.name}.damaged-{n}" for n in itertools.count(1))
    return next(aside for aside in map(path.with_name, names) if not aside.exists())


@dataclass(frozen=True)
class Document(Generic[Content]):
    path: Path
    # Each takes the file from one version to the next, so their number fixes the version.
    migrations: Sequence[Migration]
    max_bytes: int
    # What stands in for a file that is missing or damaged.
    blank: Content
    # Raises ValueError for damage. Where one value gives way to its default, it only warns.
    decode: Callable[[Json, Warn], Content]
    encode: Callable[[Content], Json]
    # A number of this size or more is damage. None leaves every number to `decode`.
    largest: float | None = math.inf

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def load(self, warn: Warn) -> Content:
        """Reading takes no lock and writes nothing, unless the file is damaged."""
        try:
            return self._read(warn)[0]
        except _DamageError as damage:
            try:
                # Read again: another game may have put a good file here in the meantime.
                with locked(self.path):
                    return self._read_or_set_aside(warn)[0]
            except StorageError:
                warn(f"{damage} It is ignored, and left as it is. Mend it or delete it.")
                return self.blank

    def problem(self) -> str | None:
        """What is wrong with the file, if anything. It is left where it is."""
        flaws: list[str] = []
        try:
            self._read(flaws.append)
        except _DamageError as damage:
            return f"{damage} Mend it, or it will be set aside when it is next used."
        except StorageError as error:
            return str(error)
        return " ".join(flaws) or None

    def update(self, change: Callable[[Content], Content], warn: Warn) -> Content:
        """Change what the file holds now. The caller holds the lock. Unknown keys are kept."""
        content, stored = self._read_or_set_aside(warn)
        content = change(content)
        fields = {"version": None} | stored | self.encode(content) | {"version": self.version}
        data = _layout(fields).encode()
        if len(data) > self.max_bytes:
            raise StorageError(f"{self.path} cannot be saved: it would pass the limit on its size.")
        try:
            self.decode(parse_json(data.decode(), self.largest), _refuse)
        except ValueError as error:  # The next load would set the file aside.
            raise StorageError(f"{self.path} cannot be saved: {error}.") from error
        write_atomically(self.path, data)
        return content

    def _read(self, warn: Warn) -> tuple[Content, Json]:
        try:
            text = read_text(self.path, self.max_bytes, code_pages=("cp1252",))
        except HandmorraError as error:
            if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
                return self.blank, {}
            if isinstance(error.__cause__, OSError):  # The file itself may be sound.
                raise StorageError(str(error)) from error
            raise _DamageError(str(error)) from error
        try:
            stored = parse_json(text, self.largest)
            stored = migrated(stored, self._version_of(stored), self.migrations)
            content = self.decode(
                stored, lambda flaw: warn(f"In {self.path}, {flaw}, so its default is used.")
            )
            return content, stored
        except NewerVersionError:
            raise
        except ValueError as error:
            raise _DamageError(f"{self.path} is damaged: {str(error).rstrip('.')}.") from error

    def _version_of(self, stored: Any) -> int:
        version = stored.get("version") if isinstance(stored, dict) else None
        if type(version) is not int or version < 1:
            raise ValueError("it has no version number")
        if version > self.version:
            raise NewerVersionError(
                f"{self.path} is from a newer version of handmorra. Upgrade handmorra to use it."
            )
        return version

    def _read_or_set_aside(self, warn: Warn) -> tuple[Content, Json]:
        try:
            return self._read(warn)
        except _DamageError as damage:
            with saving(self.path):
                aside = aside_of(self.path)
                replace_file(self.path, aside)
            warn(f"{damage} It was set aside as {aside.name}.")
            return self.blank, {}


def _refuse(flaw: str) -> None:
    raise ValueError(flaw)


def _layout(fields: Json) -> str:
    """A key a line: easy to edit, without a line for each of a voice's numbers."""
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"
