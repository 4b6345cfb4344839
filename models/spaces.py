"""The two spaces in which a player's examples are compared: of appearances, and of landmarks."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh

from handmorra.games.shapes import SHAPES
from handmorra.hands.classify.appearance import Projection
from handmorra.hands.classify.features import Floats, finger_gaps
from handmorra.hands.classify.pose_space import PoseSpace
from handmorra.hands.classify.scores import PoseScores
from handmorra.hands.hand import APPEARANCE_SIZE, Points
from handmorra.tracking.networks import SIGN_SIZE, Networks
from handmorra.tracking.search import levelled
from models.crops import hand_crop
from models.reader.examples import Examples
from models.scenes import Scenes

# Hands that the projection is fitted on, and the crops of each.
HANDS, CROPS = 1200, 3
# Variance added to every standardised feature's within one hand. With less, the projection keeps
# faint directions that hold only on these hands.
RIDGE = 2.0
EMBEDDING_AXES = 32
# The share of a shape's covariance that is its own, and not that of any pose, and the mean
# variances that are added to every direction of it.
OWN_COVARIANCE = 0.85
SHRINKAGE = 0.7


def fit_projection(scenes: Scenes, networks: Networks) -> Projection:
    """Linear discriminant analysis in which each hand is a class, and its crops the members."""
    hands = [scenes.hand(rendered=0.4) for _ in range(HANDS)]
    crops = (hand_crop(scenes, SIGN_SIZE, *hand, 0.5)[0] for hand in hands for _ in range(CROPS))
    features = np.array([networks.sign(levelled(it)).features for it in crops])
    photo, weights = np.arange(HANDS).repeat(CROPS), np.full(len(features), 1 / len(features))
    centre, spread = features.mean(axis=0), features.std(axis=0)
    scale = spread + 0.1 * spread.mean()
    rows = (features - centre) / scale
    within = _covariance(_off_their_means(rows, photo), weights) + RIDGE * np.eye(len(centre))
    last = len(centre) - APPEARANCE_SIZE, len(centre) - 1
    directions = eigh(_covariance(rows, weights), within, subset_by_index=last)[1][:, ::-1]
    spreads = (rows @ directions).std(axis=0)
    return Projection(centre, scale, directions / spreads, spreads / spreads.mean())


def fit_pose_space(photos: Examples) -> PoseSpace:
    landmarks = photos.landmarks
    embedding = PoseScores.of(landmarks).embedding
    gaps, middle = finger_gaps(landmarks), embedding.mean(axis=0)
    variances, axes = eigh(np.cov(embedding.T))
    # The gaps and the embedding each get a total variance of 1.
    axes = axes[:, -EMBEDDING_AXES:] / np.sqrt(variances[-EMBEDDING_AXES:].sum())
    scale = gaps.std(axis=0) * np.sqrt(gaps.shape[1])
    space = PoseSpace(gaps.mean(axis=0), scale, middle, axes, middle, middle)
    places = space.places(landmarks, embedding)
    pose = np.strings.add(np.strings.add(photos.source, photos.gesture), photos.fingers)
    any_pose = _covariance(_off_their_means(places, pose), _weights(photos))
    means, covariances = [], []
    for shape in SHAPES:
        own = photos.gesture == shape.replace("well", "ring/tube")
        weights = _weights(photos[own])
        means.append(weights @ places[own])
        covariance = _covariance(places[own] - means[-1], weights)
        covariances.append(OWN_COVARIANCE * covariance + (1 - OWN_COVARIANCE) * any_pose)
    floor = SHRINKAGE * np.diag(any_pose).mean() * np.eye(len(any_pose))
    precisions = np.linalg.inv(np.array([*covariances, any_pose]) + floor)
    return replace(space, means=np.array(means), precisions=precisions)


def _weights(photos: Examples) -> Points:
    """A source counts by the root of its size."""
    _, source, sizes = np.unique(photos.source, return_inverse=True, return_counts=True)
    weights = 1 / np.sqrt(sizes[source])
    return np.asarray(weights / weights.sum())


def _off_their_means(rows: Floats, classes: NDArray[np.generic]) -> Floats:
    _, member, sizes = np.unique(classes, return_inverse=True, return_counts=True)
    sums = np.zeros((len(sizes), rows.shape[1]), rows.dtype)
    np.add.at(sums, member, rows)
    return np.asarray(rows - (sums / sizes[:, None])[member], rows.dtype)


def _covariance(centred: Floats, weights: Points) -> Floats:
    weighed = centred * np.sqrt(weights, dtype=np.float32)[:, None]
    return np.asarray(weighed.T @ weighed)
