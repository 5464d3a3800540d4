"""What each release has promised, held against today's code.

    python -m tests.releases.promises            # names every break
    python -m tests.releases.promises VERSION    # at a release, records it in a new folder

A survey finds facts about subjects: the parameters of a function, the fields of a stored move, the flags of a command.
Every released subject and fact must still be found. A fact that begins with `needs` is a demand on the user, so it is
the other way about: it may go, but none may be added.

Each module of `surveys/` has `survey(release, subjects)`, where `subjects` is None while recording. They import by the
first release's paths, so that they can be copied into a checkout of any release and run there.
"""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.releases.release import FOLDERS, Release

SURVEYS = sorted(file.stem for file in Path(__file__).with_name("surveys").glob("*.py"))


def survey(name, release, subjects=None):
    return import_module(f"tests.releases.surveys.{name}").survey(release, subjects)


def differences(released, today):
    for subject, facts in released.items():
        if subject not in today:
            yield f"{subject}: is gone"
            continue
        for fact in facts:
            if not fact.startswith("needs ") and fact not in today[subject]:
                yield f"{subject}: has lost `{fact}`"
        for fact in today[subject]:
            if fact.startswith("needs ") and fact not in facts:
                yield f"{subject}: newly {fact}"


def breaks(name, release):
    released = release.read(name)
    return list(differences(released, survey(name, release, list(released))))


def record(release):
    from tests.releases.make_games import make

    release.folder.mkdir()  # which fails for a release that has been recorded
    make(release.folder)
    for name in SURVEYS:
        release.write(name, survey(name, release))


def report():
    found = []
    for folder in FOLDERS:
        with TemporaryDirectory() as scratch:
            release = Release(folder, Path(scratch))
            found += (f"{folder.name} {name}: {each}" for name in SURVEYS for each in breaks(name, release))
    return "\n".join(found)


if __name__ == "__main__":
    if len(sys.argv) == 1:
        sys.exit(report() or 0)
    with TemporaryDirectory() as scratch:
        record(Release(Path(__file__).with_name(sys.argv[1]), Path(scratch)))
