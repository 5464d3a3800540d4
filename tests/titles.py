"""Parameters for a test that plays a while in every title."""

import pytest

from engine.box import catalogue

QUICK = ("1830", "1862")


def every_title(titles=None):
    """`make quick` has only two of them."""
    names = catalogue.names() if titles is None else titles
    return [pytest.param(title, marks=[] if title in QUICK else pytest.mark.slow) for title in names]
