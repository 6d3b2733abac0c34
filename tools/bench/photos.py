"""How well one photo scores a turn, on simulated photos of the real cards."""

import json
import statistics
import time

from pnp.games.faces.photo import read_turn
from tests.scan.camera import BLUR, new_game, scene


def measure(count: int = 100, blur: float = BLUR) -> dict[str, float]:
    """Seconds are those of the processor. The reader was tuned on seeds from 1000 up."""
    game = new_game()
    complete = wrong = placed = misplaced = impressions = 0
    seconds = []
    for seed in range(count):
        truth = scene(seed, blur=blur)
        began = time.process_time()
        reading = read_turn(truth.photo, game)
        seconds.append(time.process_time() - began)
        complete += reading.picks == truth.picks
        wrong += len(reading.picks.items() - truth.picks.items())
        placed += len(reading.faces.items() & truth.faces.items())
        misplaced += len(reading.faces.items() - truth.faces.items())
        impressions += reading.impression == truth.impression
    return {
        "photos": count,
        "photos_with_all_picks": complete,
        "wrong_picks": wrong,
        "share_of_faces_placed": placed / (6 * count),
        "faces_misplaced": misplaced,
        "impressions_read": impressions,
        "median_seconds": statistics.median(seconds),
        "worst_seconds": max(seconds),
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
