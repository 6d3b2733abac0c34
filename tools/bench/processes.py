"""Whole processes, measured from outside."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from typing import NamedTuple

PNP = (sys.executable, "-m", "pnp")

# A child starts with its parent's peak memory, so a small fresh process has to be that parent.
_METER = """
import json, resource, subprocess, sys, time
cap = int(sys.argv[1])
limit = (lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap))) if cap else None
start = time.perf_counter()
done = subprocess.run(sys.argv[2:], capture_output=True, preexec_fn=limit, stdin=subprocess.DEVNULL)
wall, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
memory = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
said = done.stderr.decode(errors="replace")
print(json.dumps([wall, used.ru_utime + used.ru_stime, memory, done.returncode, said]))
"""


class Run(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    code: int
    said: str


def run(command, home=None, cap=0, code=0):
    """Measure one command. Without a `home` it gets an empty one, and so an empty cache."""
    empty = tempfile.mkdtemp()
    try:
        environment = os.environ | {"PNP_HOME": str(home or empty)}
        meter = [sys.executable, "-S", "-c", _METER, str(cap), *map(str, command)]
        result = Run(*json.loads(subprocess.check_output(meter, env=environment)))
    finally:
        shutil.rmtree(empty)
    if result.code != code:
        raise RuntimeError(f"{command} exited {result.code}: {result.said}")
    return result


def side_by_side(repeats, *measures):
    """The median of each measure, taken in turns so that a busy spell slows them all."""
    rounds = [[measure() for measure in measures] for _ in range(repeats)]
    return [
        Run(*(sorted(figures)[repeats // 2] for figures in zip(*runs, strict=True)))
        for runs in zip(*rounds, strict=True)
    ]
