"""Rebuild head.npz and pose_space.npz: `python -m models.reader.pixels [--data DIR]`.

It also fits projection.npz if that is missing. Recordings and profiles depend on that file.
"""

from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.linalg import eigh

from handmorra.games.shapes import SHAPES
from handmorra.hands.classify.appearance import HEAD, HEAD_POSES, PROJECTION, PixelHead, Projection
from handmorra.hands.classify.features import Floats, finger_gaps
from handmorra.hands.classify.fit import COUNTS
from handmorra.hands.classify.network import POSES, shipped_network
from handmorra.hands.classify.pose_space import POSE_SPACE, PoseSpace
from handmorra.hands.classify.scores import PoseScores
from handmorra.hands.classify.weights import load_arrays, save_arrays
from handmorra.hands.hand import APPEARANCE_SIZE, Points
from models.palm.subjects import HELD_OUT
from models.reader.fitting import MISLABELLED, allowed_poses
from models.reader.photos import Photo, Photos
from models.reader.spoiling import LEAST_PRESENCE
from models.reader.train import ROOT, parse_folders
from models.reader.views import SPOILED, load_views

# A source counts by the root of its size, times this where its views are those of real play.
BOOSTS = {"pairs_rps": 2.0}
# Variance added to every standardised feature's within one photo. With less, the projection keeps
# faint directions that hold only on these photos.
RIDGE = 2.0
HIDDEN, STEPS, BATCH = 128, 1000, 256
LEARNING_RATE, WEIGHT_DECAY = 5e-3, 0.1
# In mean standard deviations of an appearance, so that no single direction is leant on.
NOISE = 1.5
EMBEDDING_AXES = 32
# The share of a shape's covariance that is its own, and not that of any pose, and the mean
# variances that are added to every direction of it.
OWN_COVARIANCE = 0.85
SHRINKAGE = 0.7


def fit_projection(features: Floats, photo: NDArray[np.int64], weights: Points) -> Projection:
    """Linear discriminant analysis in which each photo is a class, and its views the members."""
    centre, spread = features.mean(axis=0), features.std(axis=0)
    scale = spread + 0.1 * spread.mean()
    rows = (features - centre) / scale
    within = _covariance(_off_their_means(rows, photo), weights) + RIDGE * np.eye(len(centre))
    last = len(centre) - APPEARANCE_SIZE, len(centre) - 1
    directions = eigh(_covariance(rows, weights), within, subset_by_index=last)[1][:, ::-1]
    spreads = (rows @ directions).std(axis=0)
    return Projection(centre, scale, directions / spreads, spreads / spreads.mean())


def fit_head(vectors: Floats, photos: list[Photo], weights: Points) -> PixelHead:
    torch.manual_seed(0)
    allowed = torch.tensor([_allowed(photo) for photo in photos])
    first, last = torch.nn.Linear(APPEARANCE_SIZE, HIDDEN), torch.nn.Linear(HIDDEN, 2 * len(COUNTS))
    head, inputs = torch.nn.Sequential(first, torch.nn.ReLU(), last), torch.from_numpy(vectors)
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, STEPS, pct_start=0.1)
    for batch in np.random.default_rng(0).choice(len(photos), (STEPS, BATCH), p=weights):
        logits = head(inputs[batch] + NOISE * torch.randn(BATCH, APPEARANCE_SIZE))
        fitting = (logits.view(BATCH, 2, -1).softmax(dim=2) * allowed[batch]).sum(dim=2)
        optimiser.zero_grad()
        (-(fitting + MISLABELLED).log().mean()).backward()
        optimiser.step()
        schedule.step()
    return PixelHead(*(array.detach().numpy().T for array in head.parameters()))


def fit_pose_space(landmarks: Points, photos: list[Photo]) -> PoseSpace:
    pieces = np.array_split(landmarks, len(landmarks) // BATCH + 1)
    embedding = np.vstack([PoseScores.of(it, shipped_network()).embedding for it in pieces])
    gaps, middle = finger_gaps(landmarks), embedding.mean(axis=0)
    variances, axes = eigh(np.cov(embedding.T))
    # The gaps and the embedding each get a total variance of 1.
    axes = axes[:, -EMBEDDING_AXES:] / np.sqrt(variances[-EMBEDDING_AXES:].sum())
    scale = gaps.std(axis=0) * np.sqrt(gaps.shape[1])
    space = PoseSpace(gaps.mean(axis=0), scale, middle, axes, middle, middle)
    places = space.places(landmarks, embedding)
    pose = np.array([f"{photo.path.parent}/{photo.gesture}" for photo in photos])
    any_pose = _covariance(_off_their_means(places, pose), _weights(photos))
    means, covariances = [], []
    for shape in SHAPES:
        own = [index for index, photo in enumerate(photos) if photo.gesture == shape]
        weights = _weights([photos[index] for index in own])
        means.append(weights @ places[own])
        covariance = _covariance(places[own] - means[-1], weights)
        covariances.append(OWN_COVARIANCE * covariance + (1 - OWN_COVARIANCE) * any_pose)
    floor = SHRINKAGE * np.diag(any_pose).mean() * np.eye(len(any_pose))
    precisions = np.linalg.inv(np.array([*covariances, any_pose]) + floor)
    return replace(space, means=np.array(means), precisions=precisions)


def _allowed(photo: Photo) -> list[list[bool]]:
    """The poses and the counts that a photo's labels allow."""
    poses = dict(zip(POSES, allowed_poses(photo.gesture, photo.fingers), strict=True))
    counts = photo.fingers or ("23" if photo.gesture == "scissors" else COUNTS)
    return [[poses.get(it, poses["ring"]) for it in HEAD_POSES], [it in counts for it in COUNTS]]


def _weights(photos: list[Photo]) -> Points:
    sources = [photo.source for photo in photos]
    _, source, sizes = np.unique(sources, return_inverse=True, return_counts=True)
    weights = np.array([BOOSTS.get(it, 1.0) for it in sources]) / np.sqrt(sizes[source])
    return np.asarray(weights / weights.sum())


def _off_their_means(rows: Floats, classes: NDArray[np.generic]) -> Floats:
    _, member, sizes = np.unique(classes, return_inverse=True, return_counts=True)
    sums = np.zeros((len(sizes), rows.shape[1]), rows.dtype)
    np.add.at(sums, member, rows)
    return np.asarray(rows - (sums / sizes[:, None])[member], rows.dtype)


def _covariance(centred: Floats, weights: Points) -> Floats:
    weighed = centred * np.sqrt(weights, dtype=np.float32)[:, None]
    return np.asarray(weighed.T @ weighed)


def main() -> None:
    args = parse_folders(__doc__)
    torch.set_num_threads(1)
    source = Photos(args.data, args.cache)
    views = load_views(source, args.cache)
    is_kept = np.array([source.manifest[row].source not in HELD_OUT for row in views.row])
    used = np.flatnonzero(is_kept & (views.presence >= LEAST_PRESENCE))
    photos = [source.manifest[row] for row in views.row[used]]
    features, weights = views.features[used].astype(np.float32), _weights(photos)
    if not (ROOT / PROJECTION).exists():
        save_arrays(ROOT / PROJECTION, vars(fit_projection(features, views.row[used], weights)))
    projection = Projection(**load_arrays(ROOT / PROJECTION))
    vectors = projection.vectors([projection.describe(row) for row in features])
    save_arrays(ROOT / HEAD, vars(fit_head(vectors, photos, weights)))
    clean = used[views.kind[used] != SPOILED]
    space = fit_pose_space(views.landmarks[clean], [source.manifest[it] for it in views.row[clean]])
    save_arrays(ROOT / POSE_SPACE, vars(space))
    print(f"Wrote {HEAD} and {POSE_SPACE}, from {len(used):,} views.")


if __name__ == "__main__":
    main()
