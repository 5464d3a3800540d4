"""1862's runs: trains share track, must form one network from home, and are paid once for each stop."""

from engine.titles.t1862.runs.best import Runs1862

__all__ = ["Runs1862"]
