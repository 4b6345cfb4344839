"""Converting between JSON values and dataclasses, with msgspec checking every annotation.

A stored type is an ordinary dataclass. To add a field, give it an annotation and a default, so that
older files still open. Put ranges in `Annotated[..., msgspec.Meta(...)]`, and rules that span
fields in `__post_init__`. Bytes are stored as base64, and NumPy arrays as nested lists.
"""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import is_dataclass
from inspect import isfunction
from types import UnionType
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

import msgspec

T = TypeVar("T")
Json = dict[str, Any]
# Rewrites an object of one version of a format as the next version would hold it.
Migration = Callable[[Json], Json]


def from_json(kind: type[T], stored: object) -> T:
    """Unknown keys are passed over. Raises ValueError, naming the key that is wrong."""
    try:
        return msgspec.convert(stored, kind, dec_hook=_decode_array, str_keys=True)
    except msgspec.ValidationError as error:
        raise ValueError(str(error).replace("`$.", "`").replace(" - at ", " at ")) from error
    except (OverflowError, UnicodeError) as error:
        raise ValueError("a number or a text is out of range") from error


def salvaged(kind: type[T], stored: Json, flaws: list[str]) -> T:
    """As `from_json`, but a wrong value costs only itself, and its key is added to `flaws`.

    A function in an `Annotated` tells which values `__post_init__` would refuse.
    """
    return from_json(kind, _mended(kind, stored, "", flaws))


def _mended(kind: Any, stored: Any, place: str, flaws: list[str]) -> Any:
    """`stored` without its wrong parts. Raises ValueError if nothing of it can be used."""
    bare, *notes = get_args(kind) if get_origin(kind) in (Annotated, UnionType) else [kind]
    mended, origin, inner = stored, get_origin(bare), get_args(bare)
    if isinstance(stored, dict) and origin in (Mapping, dict):
        mended = _sound_parts(stored, dict.fromkeys(stored, inner[1]), place, flaws, inner[0])
    elif isinstance(stored, list) and inner and (origin is frozenset or _stands_alone(inner[0])):
        items = dict(enumerate(stored))
        mended = list(_sound_parts(items, dict.fromkeys(items, inner[0]), place, flaws).values())
    else:
        with contextlib.suppress(ValueError):
            value = from_json(kind, stored)
            if all(check(value) for check in filter(isfunction, notes)):
                return stored
        if isinstance(stored, dict) and (fields := _fields_of(bare)):
            mended = _sound_parts(stored, fields, place, flaws)
        elif isinstance(stored, str) and bare is not bytes:
            from_json(kind, mended := stored.strip().lower())
            flaws.append(place)
        else:
            raise ValueError(place)
    from_json(kind, mended)
    return mended


def _fields_of(kind: Any) -> dict[str, Any]:
    """The type of each key of a dataclass or a Struct. Any other type has none."""
    if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        return {it.encode_name: it.type for it in msgspec.structs.fields(kind)}
    return get_type_hints(kind, include_extras=True) if is_dataclass(kind) else {}


def _stands_alone(item: Any) -> bool:
    """Whether a list can do without one. In any other, such as names by seat, places matter."""
    return bool(_fields_of(item)) or get_args(item)[:1] == (bytes,)


def _sound_parts(
    parts: dict[Any, Any], kinds: Mapping[Any, Any], place: str, flaws: list[str], keys: Any = Any
) -> dict[Any, Any]:
    sound = {}
    for key in filter(kinds.__contains__, parts):
        inner = f"{place}.{key!s:.40}".lstrip(".")
        try:
            from_json(dict[keys, None], {key: None})
            sound[key] = _mended(kinds[key], parts[key], inner, flaws)
        except ValueError:
            flaws.append(inner)
    return sound


def to_json(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=lambda array: array.tolist(), str_keys=True)


def unchanged(stored: Json) -> Json:
    """The migration to a version that only adds keys, whose defaults suit the older files."""
    return stored


def migrated(stored: Json, version: int, migrations: Sequence[Migration]) -> Json:
    """An object of `version` as the newest version holds it. The first migration reads 1."""
    for migrate in migrations[version - 1 :]:
        stored = migrate(stored)
    return stored


def _decode_array(kind: Any, stored: object) -> object:
    import numpy as np

    if (get_origin(kind) or kind) is np.ndarray:
        return np.array(stored, dtype=np.float64)
    raise NotImplementedError(kind)
