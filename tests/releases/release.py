"""The files of one release, in a folder named after it."""

import lzma
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tests.club import Club

FOLDERS = sorted(file.parent for file in Path(__file__).parent.glob("*/games.db.xz"))
SUBJECT_ENDS = " :: "
FACT_ENDS = " | "


@dataclass
class Release:
    folder: Path
    scratch: Path  # where its database is unpacked

    @cached_property
    def club(self):
        """A moderator on the database that the release stored."""
        with lzma.open(self.folder / "games.db.xz") as packed, (self.scratch / "club.db").open("wb") as file:
            shutil.copyfileobj(packed, file)
        return Club(self.scratch)

    def read(self, name):
        """The facts of each subject in one of its surveys."""
        survey = {}
        for line in (self.folder / f"{name}.txt").read_text(encoding="utf-8").splitlines():
            subject, _, facts = line.partition(SUBJECT_ENDS)
            survey[subject] = facts.split(FACT_ENDS) if facts else []
        return survey

    def write(self, name, survey):
        with (self.folder / f"{name}.txt").open("x", encoding="utf-8") as file:
            for subject, facts in survey.items():
                line = SUBJECT_ENDS.join([subject, FACT_ENDS.join(dict.fromkeys(facts))]) if facts else subject
                print(line, file=file)
