"""How many things this process may do at once."""

import os


def cores() -> int:
    if allowed := getattr(os, "sched_getaffinity", None):
        return len(allowed(0))
    return os.cpu_count() or 1
