"""Where words can still be found in a database, by somebody who looks hard."""

import sqlite3
import subprocess
import zlib
from contextlib import closing, suppress


def traces(database, words):
    """For each word that is there, its places: the bytes of the files, and every value with its packing undone."""
    # Another process reads the files, since closing one here would give up this process's locks on it.
    files = database.parent.glob(f"{database.name}*")
    places = [(path.name, subprocess.check_output(["cat", path])) for path in files]
    with closing(sqlite3.connect(database)) as db:
        for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            for row in db.execute(f"SELECT * FROM {table}"):
                places += ((table, _unpacked(value)) for value in row)
    found = {word: {name for name, data in places if word.lower().encode() in data.lower()} for word in words}
    return {word: names for word, names in found.items() if names}


def _unpacked(value):
    if not isinstance(value, bytes):
        return str(value).encode()
    with suppress(zlib.error):
        return zlib.decompress(value)
    return value
