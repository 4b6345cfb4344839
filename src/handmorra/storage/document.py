"""A versioned JSON file: migrated when read, changed under a lock, and mended if damaged."""

import contextlib
import itertools
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from handmorra import atomic
from handmorra.errors import HandmorraError, Warn
from handmorra.locale import _, ngettext
from handmorra.schema import Json, Migration, migrated
from handmorra.storage import home
from handmorra.textfile import parse_json, read_text

# Seconds to wait for another game, which holds the lock for milliseconds.
LOCK_LIMIT = 5.0
# Wrong values that a warning names.
_NAMED_FLAWS = 3

Content = TypeVar("Content")


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other games from changing the user's folder while `path` is changed."""
    from filelock import FileLock, Timeout

    with contextlib.ExitStack() as held:
        with atomic.saving(path):
            home().mkdir(parents=True, exist_ok=True)
            # Some network drives have no locks. Writes are still atomic there.
            with contextlib.suppress(NotImplementedError):
                try:
                    held.enter_context(FileLock(home() / ".lock", timeout=LOCK_LIMIT))
                except Timeout as error:
                    message = _("{path} cannot be saved, as another handmorra is saving. Close it.")
                    raise atomic.StorageError(message.format(path=path)) from error
                for folder in (home(), home() / "profiles"):
                    atomic.clear_drafts(folder)
        yield


@dataclass(frozen=True)
class Document(Generic[Content]):
    path: Path
    # Each takes the file from one version to the next, so their number fixes the version.
    migrations: Sequence[Migration]
    max_bytes: int
    # What stands in for a file that is missing or damaged.
    blank: Content
    # It adds the key of each wrong value to the list, and uses the default in its place.
    decode: Callable[[Json, list[str]], Content]
    encode: Callable[[Content], Json]

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def load(self, warn: Warn) -> Content:
        """Reading takes no lock and writes nothing, unless something in the file is wrong."""
        content, _stored, problem = self._read()
        if problem is None:
            return content
        try:
            # It is read again: another game may have put a good file here in the meantime.
            with locked(self.path):
                return self.update(lambda content: content, warn)
        except atomic.StorageError:
            warn(" ".join([problem, _("The file is left as it is. Mend it or delete it.")]))
            return content

    def problem(self) -> str | None:
        """What is wrong with the file, if anything. It is left where it is."""
        try:
            return self._read()[2]
        except atomic.StorageError as error:
            return str(error)

    def update(self, change: Callable[[Content], Content], warn: Warn) -> Content:
        """Change what the file holds now. The caller holds the lock. Unknown keys are kept."""
        content, stored, problem = self._read()
        content = change(content)
        known = {"version", *self.encode(self.blank)}
        unknown = {key: value for key, value in stored.items() if key not in known}
        fields = {"version": self.version} | self.encode(content) | unknown
        data, flaws = _layout(fields).encode(), list[str]()
        self.decode(parse_json(data.decode(), None), flaws)
        if flaws or len(data) > self.max_bytes:  # The next load would not take it whole.
            cause = f"{flaws[0]!r} is wrong" if flaws else "it would pass the limit on its size"
            raise atomic.StorageError(f"{self.path} cannot be saved: {cause}.")
        if problem:
            with atomic.saving(self.path):
                names = (f"{self.path.name}.damaged-{n}" for n in itertools.count(1))
                aside = next(it for it in map(self.path.with_name, names) if not it.exists())
                atomic.write_atomically(aside, self.path.read_bytes())
        atomic.write_atomically(self.path, data)
        if problem:
            kept = _("The old file was set aside as {name}.").format(name=aside.name)
            warn(f"{problem} {kept}")
        return content

    def _read(self) -> tuple[Content, Json, str | None]:
        """What can be used of the file, all its keys, and what is wrong with it."""
        flaws: list[str] = []
        try:
            # Its own text is ASCII. Any other code page would be a guess at a player's name.
            stored = parse_json(read_text(self.path, self.max_bytes, code_pages=("cp1252",)), None)
            if not isinstance(stored, dict):
                raise ValueError("it is no JSON object")
        except HandmorraError as error:
            if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
                return self.blank, {}, None
            if isinstance(error.__cause__, OSError):  # The file itself may be sound.
                raise atomic.StorageError(str(error)) from error
            return self.blank, {}, str(error)
        except ValueError as error:
            damage = _("{path} is damaged: {cause}.")
            return self.blank, {}, damage.format(path=self.path, cause=error)
        stored = migrated(stored, self._version_of(stored, flaws), self.migrations)
        content = self.decode(stored, flaws)
        problem = ngettext(
            "In {path}, a wrong value was replaced: {keys}.",
            "In {path}, wrong values were replaced: {keys}.",
            len(flaws),
        )
        keys = ", ".join([*map(repr, flaws[:_NAMED_FLAWS]), *"…" * (len(flaws) > _NAMED_FLAWS)])
        return content, stored, problem.format(path=self.path, keys=keys) if flaws else None

    def _version_of(self, stored: Json, flaws: list[str]) -> int:
        version = stored.get("version")
        if type(version) is not int or version < 1:
            flaws.append("version")
            return 1  # A migration leaves alone what a later version wrote.
        if version > self.version:
            message = _("{path} is from a newer version of handmorra. Upgrade to use it.")
            raise atomic.StorageError(message.format(path=self.path))
        return version


def _layout(fields: Json) -> str:
    """A key a line: easy to edit, without a line for each of a voice's numbers."""
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"
