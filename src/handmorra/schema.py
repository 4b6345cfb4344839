"""Converting between JSON values and dataclasses, with msgspec checking every annotation.

A stored type is an ordinary dataclass. To add a field, give it an annotation and a default, so that
older files still open. Put ranges in `Annotated[..., msgspec.Meta(...)]`, and rules that span
fields in `__post_init__`. Bytes are stored as base64, and NumPy arrays as nested lists. A class
that is no dataclass takes part through its own `to_json` and `from_json`.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, get_origin

import msgspec

T = TypeVar("T")
Json = dict[str, Any]
# Rewrites an object of one version of a format as the next version would hold it.
Migration = Callable[[Json], Json]


def from_json(kind: type[T], stored: object) -> T:
    """Unknown keys are passed over. Raises ValueError, naming the key that is wrong."""
    try:
        return msgspec.convert(stored, kind, dec_hook=_decode_other, str_keys=True)
    except msgspec.ValidationError as error:
        raise ValueError(str(error).replace("`$.", "`").replace(" - at ", " at ")) from error
    except (OverflowError, UnicodeError) as error:
        raise ValueError("a number or a text is out of range") from error


def to_json(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=_encode_other, str_keys=True)


def unchanged(stored: Json) -> Json:
    """The migration to a version that only adds keys, whose defaults suit the older files."""
    return stored


def migrated(stored: Json, version: int, migrations: Sequence[Migration]) -> Json:
    """An object of `version` as the newest version holds it. The first migration reads 1."""
    for migrate in migrations[version - 1 :]:
        stored = migrate(stored)
    return stored


def _decode_other(kind: Any, stored: object) -> object:
    if hasattr(kind, "from_json"):
        return kind.from_json(stored)
    import numpy as np

    if (get_origin(kind) or kind) is np.ndarray:
        return np.array(stored, dtype=np.float64)
    raise NotImplementedError(kind)


def _encode_other(value: Any) -> object:
    return value.to_json() if hasattr(value, "to_json") else value.tolist()
