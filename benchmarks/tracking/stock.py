"""MediaPipe as it comes: the peer that the tracker is measured beside."""

from typing import Any

import cv2
import numpy as np

from handmorra.devices.frame import Pixels
from handmorra.hands.hand import Hand
from handmorra.resources import data_path
from handmorra.tracking.networks import SHIPPED_MODEL

# cvzone's HandDetector: two hands, and MediaPipe's own confidences of 0.5.
HANDS = 2


class Stock:
    def __init__(self, is_video: bool) -> None:
        import mediapipe
        from mediapipe.tasks.python import BaseOptions, vision

        self._mediapipe = mediapipe
        self._is_video = is_video
        options = vision.HandLandmarkerOptions(
            BaseOptions(model_asset_buffer=data_path(SHIPPED_MODEL).read_bytes()),
            vision.RunningMode.VIDEO if is_video else vision.RunningMode.IMAGE,
            HANDS,
        )
        self._landmarker = vision.HandLandmarker.create_from_options(options)
        self.detect(np.zeros((64, 64, 3), np.uint8), -0.001)

    def detect(self, pixels: Pixels, t: float = 0.0) -> Any:
        rgb = cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB)
        image = self._mediapipe.Image(self._mediapipe.ImageFormat.SRGB, rgb)
        if self._is_video:
            return self._landmarker.detect_for_video(image, round(t * 1000) + 1)
        return self._landmarker.detect(image)

    def hands(self, pixels: Pixels, t: float = 0.0) -> list[Hand]:
        """The largest first."""
        result = self.detect(pixels, t)
        hands = [
            Hand.from_landmarks(
                [(it.x, it.y, it.z) for it in image],
                [(it.x, it.y, it.z) for it in world],
                side.score if side.category_name == "Right" else 1 - side.score,
                pixels.shape[1] / pixels.shape[0],
            )
            for image, world, (side, *_) in zip(
                result.hand_landmarks, result.hand_world_landmarks, result.handedness, strict=True
            )
        ]
        return sorted(hands, key=lambda hand: -hand.span)

    def close(self) -> None:
        self._landmarker.close()
