"""Run as a program: draws portions of a build for the process that started it."""

import gc
import pickle
import sys

if __name__ == "__main__":
    gc.set_threshold(50_000)
    # The same pnp as the one that started us, however that one was found.
    sys.path[:] = pickle.load(sys.stdin.buffer)
    from pnp.render.portions import serve

    serve(sys.stdin.buffer, sys.stdout.buffer)
