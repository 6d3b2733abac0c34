"""Where the people are in a photo, found on this computer by the YuNet model."""

import hashlib
import math
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.art.cropping import Shares, written_crop
from pnp.art.pictures import open_photo
from pnp.base.errors import Advice, Option, PnpError
from pnp.base.files import place_of, read_limited, write_whole
from pnp.base.folders import data_folder
from pnp.base.lengths import Box
from pnp.base.limits import MB

if TYPE_CHECKING:
    from PIL.Image import Image

MODEL_NAME = "face_detection_yunet_2023mar.onnx"
MODEL_URL = f"https://huggingface.co/opencv/face_detection_yunet/resolve/main/{MODEL_NAME}"
MODEL_SHA256 = "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4"
_MODEL_BYTES = 5 * MB

# It sees faces of about 10 to 300 pixels: a selfie needs the first size, and a class the second.
_SIDES = (256, 960)
_SURE = 0.8
_BYSTANDER = 0.4
"""A face smaller than this share of the largest belongs to someone in the background."""
_SHAPE = 56 / 61
"""That of the picture on a face card."""


def is_installed() -> bool:
    return find_spec("numpy") is not None


def require_extra() -> None:
    if not is_installed():
        raise PnpError(
            "Finding faces needs the extra [faces]. Install pnp again with it, or frame the "
            "photos yourself with image_zoom and focus.",
            kind="missing-extra",
        )


def saved_model() -> Path | None:
    path = data_folder() / "models" / MODEL_NAME
    with suppress(OSError):
        if hashlib.sha256(path.read_bytes()).hexdigest() == MODEL_SHA256:
            return path
    return None


def download_model() -> Path:
    """Only once the user has agreed to it."""
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(MODEL_URL, timeout=30) as response:
            data = response.read(_MODEL_BYTES)
        fault = "what came is another file"
    except (OSError, HTTPException) as error:
        data, fault = b"", str(getattr(error, "reason", error))
    if hashlib.sha256(data).hexdigest() != MODEL_SHA256:
        raise PnpError(
            Advice(
                f"The model could not be downloaded ({fault}). Try again, or save {MODEL_URL} "
                "with a browser and name that file with ",
                Option("model"),
                ".",
            ),
            kind="download-failed",
        )
    path = data_folder() / "models" / MODEL_NAME
    write_whole(path, data)
    return path


class FaceFinder:
    def __init__(self, model: Path) -> None:
        require_extra()
        from PIL.Image import new

        from pnp.art.networks import Network

        data = read_limited(model, _MODEL_BYTES, "model")
        try:
            self._network = Network(data)
            list(self._candidates(new("RGB", (64, 64)), 64))
        except Exception:  # Any other file goes wrong in a way of its own.
            raise PnpError(
                f"this is not the model that finds faces. Get {MODEL_URL}",
                place_of(model),
                kind="bad-model",
            ) from None

    def crops(self, path: Path, turn: float = 0) -> list[str]:
        """An `image_crop` for each person, from left to right."""
        photo = open_photo(path, 2_000_000).convert("RGB")
        photo = photo.rotate(-90 * round(turn / 90), expand=True)
        faces = self.faces(photo)
        return [written_crop(head_and_shoulders(face, faces, photo.size)) for face in faces]

    def faces(self, photo: "Image") -> list[Box]:
        found = [each for side in _SIDES for each in self._candidates(photo, side)]
        faces: list[Box] = []
        for _, face in sorted(found, reverse=True):
            if not any(_is_same(face, other) for other in faces):
                faces.append(face)
        least = _BYSTANDER * max((face.height for face in faces), default=0)
        return sorted((face for face in faces if face.height >= least), key=lambda at: at.centre)

    def _candidates(self, photo: "Image", side: int) -> Iterator[tuple[float, Box]]:
        import numpy as np

        scale = side / max(photo.size)
        width, height = (max(1, round(each * scale)) for each in photo.size)
        samples = np.zeros((32 * math.ceil(height / 32), 32 * math.ceil(width / 32), 3), np.float32)
        samples[:height, :width] = np.asarray(photo.resize((width, height)))[..., ::-1]
        results = self._network.run(samples.transpose(2, 0, 1)[None])
        for stride in (8, 16, 32):
            scores = np.sqrt(results[f"cls_{stride}"] * results[f"obj_{stride}"]).ravel()
            boxes, cell = results[f"bbox_{stride}"][0], stride / scale
            for index in np.flatnonzero(scores >= _SURE).tolist():
                row, column = divmod(index, samples.shape[1] // stride)
                x, y, *logs = boxes[index].tolist()
                across, down = (math.exp(each) * cell for each in logs)
                left, top = (column + x) * cell - across / 2, (row + y) * cell - down / 2
                yield float(scores[index]), Box(left, top, across, down)


def _is_same(one: Box, other: Box) -> bool:
    across = min(one.right, other.right) - max(one.x, other.x)
    down = min(one.bottom, other.bottom) - max(one.y, other.y)
    smaller = min(math.prod(one.size), math.prod(other.size))
    return min(across, down) > 0 and across * down > 0.4 * smaller


def head_and_shoulders(face: Box, everyone: list[Box], size: tuple[int, int]) -> Shares:
    """With room for hair and a hat, and closer where a neighbour would otherwise be in it."""
    others = (math.dist(face.centre, other.centre) for other in everyone if other != face)
    clear = (2 * min(others, default=math.inf) - face.width) / _SHAPE
    height = min(max(min(2.4 * face.height, clear), 1.8 * face.height), size[1], size[0] / _SHAPE)
    width, (x, y) = height * _SHAPE, face.centre
    left = min(max(x - width / 2, 0), size[0] - width)
    top = min(max(y - height * (0.3 + 0.35 * min(face.height / height, 0.57)), 0), size[1] - height)
    return left / size[0], top / size[1], (left + width) / size[0], (top + height) / size[1]
