"""Tests that need a program from outside Python."""

import os

import pytest


def need(present, what):
    """Skip for want of it, except in CI, which must have them all."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
