"""Running the code of this checkout or another in a process of its own, and watching what it uses. It needs Linux."""

import os
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parents[1]


class Checkout:
    def __init__(self, folder, cache):
        self.folder = folder.resolve()
        environment = {name: value for name, value in os.environ.items() if not name.startswith("TURNTABLE_")}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed bot is not compiled at each start
        self.environment = environment | {
            "PYTHONPATH": str(self.folder),
            "PYTHONPYCACHEPREFIX": str(cache / "compiled"),
        }
        commit = ["git", "-c", f"safe.directory={self.folder}", "rev-parse", "--short", "HEAD"]
        self.commit = subprocess.check_output(commit, cwd=self.folder, text=True).strip()

    def start(self, *arguments, settings=None, stdin=subprocess.DEVNULL, **streams):
        """Python with these arguments. A script imports from this checkout, wherever it lies itself."""
        command = [sys.executable, "-P", *map(str, arguments)]
        environment = self.environment | (settings or {})
        return subprocess.Popen(command, cwd=self.folder, env=environment, stdin=stdin, **streams)

    def run(self, *arguments):
        if self.start(*arguments).wait():
            sys.exit(f"That failed in {self.folder}.")


def family(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for children in tasks for child in children.read_text().split())]


def resident(pids):
    """Megabytes of each, with the pages that they share counted for every one of them."""
    pages = (int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids)
    return [each * os.sysconf("SC_PAGESIZE") / 1e6 for each in pages]


def proportional(pids):
    """Megabytes of all, with each shared page divided among those who share it."""
    rollups = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids)
    return sum(int(re.search(r"^Pss: +(\d+)", each, re.MULTILINE)[1]) for each in rollups) * 1024 / 1e6


def cpu_seconds(pids):
    ticks = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13] for pid in pids)
    return [sum(map(int, each)) / os.sysconf("SC_CLK_TCK") for each in ticks]
