"""A build from its options: made in memory, then saved."""

from pnp.base.errors import Problems
from pnp.base.files import check_writable
from pnp.deck.model import Deck
from pnp.library.options import BuildOptions
from pnp.library.reading import select_part, shelve
from pnp.publish.build import Job, Progress, make, save
from pnp.publish.report import Report


def unheard(done: int, total: int) -> None:
    """The progress of a build that nobody watches."""


def build_deck(
    deck: Deck, options: BuildOptions, job: Job, problems: Problems, progress: Progress = unheard
) -> Report:
    check_writable(job.out)
    report = make(select_part(deck, options, problems), job, problems, progress)
    save(report, job.out)
    shelve(deck, options)
    return report
