"""What five photos a sign do for a person's other photos, under networks that never saw them."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from handmorra.errors import HandmorraError
from handmorra.games import Game, MorraGame, load_game
from handmorra.hands.calibrate.calibration import calibrate
from handmorra.hands.calibrate.lesson import Samples
from handmorra.hands.classify.fit import HandFit
from handmorra.hands.classify.network import Network
from handmorra.hands.classify.reader import CLEAR, Reader
from handmorra.hands.hand import Hand, Points
from handmorra.hands.reading import NONE
from models.reader.examples import Examples
from models.reader.train import Trainer, parse_folders

PHOTOS = 5
# A person's sign is taught if as many photos again are left to test it on.
FEWEST = 2 * PHOTOS
DRAWS = 10
# A sign that is misread this often before calibration is a habit, and not bad luck.
HABIT = 0.25
# Folders of poses that are no shape, each taught in turn as a substitute for the well.
SUBSTITUTES = ("hagrid/rock", "hagrid/call", "hagrid/like", "hagrid/one", "davidlee_asl/L")


def _hands(landmarks: Points) -> list[Hand]:
    return [Hand.from_landmarks(image, world, 0.5, 1.0) for image, world in landmarks]


def _played(game: Game, fit: HandFit | None, net: Network, hands: Points) -> NDArray[np.str_]:
    readings = Reader(game, fit, net).read_all(hands)
    return np.array([each.sign if each.confidence >= CLEAR else NONE for each in readings])


def _saved(game: Game, samples: Samples, network: Network) -> HandFit | None:
    """The fit that `calibrate --from` would store: none if it is refused or reads worse."""
    try:
        result = calibrate(game, samples, network=network)
    except HandmorraError:
        return None
    return None if result.is_worse else result.fit


def _draws(game: Game, own: Examples, network: Network) -> Iterator[Counter[str]]:
    """For each draw of one person's photos, the hands and errors among those that are left."""
    labels = own.fingers if isinstance(game, MorraGame) else own.gesture
    taught = [sign for sign in game.signs if (labels == sign).sum() >= FEWEST]
    before = _played(game, None, network, own.landmarks) != labels
    habits = [sign for sign in taught if before[labels == sign].mean() >= HABIT]
    chance = np.random.default_rng(0)
    for _ in range(DRAWS if taught else 0):
        drawn = {s: chance.choice(np.flatnonzero(labels == s), PHOTOS, False) for s in taught}
        samples = {sign: _hands(own.landmarks[rows]) for sign, rows in drawn.items()}
        fit = _saved(game, samples, network)
        tally = Counter({"runs": 1, "not saved": int(fit is None)})
        after = _played(game, fit, network, own.landmarks) != labels
        left = labels != ""
        left[np.concatenate(list(drawn.values()))] = False
        for group, which in (
            ("taught signs", np.isin(labels, taught)),
            ("of those, habits", np.isin(labels, habits)),
            ("other poses", ~np.isin(labels, taught)),
        ):
            for measure, flags in (("hands", left), ("before", before), ("after", after)):
                tally[f"{group} {measure}"] = int((flags & left & which).sum())
        yield tally


def _print_errors(trainer: Trainer, game: Game, found: Examples, people: Sequence[str]) -> None:
    total = Counter[str]()
    for person in sorted(set(people) - {""}):
        own = found[np.array(people) == person]
        if len(own) >= FEWEST:
            total += sum(_draws(game, own, trainer.network_without(own.source[0])), Counter())
    print(f"{game.name}: {total['runs'] // DRAWS} people, {total['not saved']} runs not saved")
    for group in ("taught signs", "of those, habits", "other poses"):
        hands, before, after = (total[f"{group} {key}"] for key in ("hands", "before", "after"))
        if hands:
            errors = f"errors {before / hands:.1%} before, {after / hands:.1%} after"
            print(f"  {group}: {hands // DRAWS} photos, {errors}")


def _print_substitutes(trainer: Trainer, found: Examples, folders: NDArray[np.str_]) -> None:
    game, chance = load_game("well"), np.random.default_rng(0)
    for folder in SUBSTITUTES:
        source = folder.split("/")[0]
        network, rows = trainer.network_without(source), np.flatnonzero(folders == folder)
        others = found[(found.source == source) & np.isin(found.gesture, game.signs[:3])]
        shares = []
        for _ in range(DRAWS):
            drawn, left = np.split(chance.permutation(rows), [PHOTOS])
            fit = _saved(game, {"well": _hands(found.landmarks[drawn])}, network)
            tests = (found.landmarks[left], others.landmarks)
            shares.append([(_played(game, fit, network, each) == "well").mean() for each in tests])
        own, taken = np.mean(shares, axis=0)
        print(f"{folder} for the well: plays in {own:.1%}, and in {taken:.1%} of the other shapes")


def main() -> None:
    args = parse_folders(__doc__)
    trainer = Trainer(args.data, args.cache)
    found = trainer.photos.found()
    photos = [trainer.photos.manifest[row] for row in found.row]
    for name in ("well", "morra"):
        _print_errors(trainer, load_game(name), found, [photo.person for photo in photos])
    folders = np.array([f"{photo.source}/{photo.path.parent.name}" for photo in photos])
    _print_substitutes(trainer, found, folders)


if __name__ == "__main__":
    main()
