"""How 18xx.games records 1841."""

from bot.titles.t1841.records.reader import Reader1841
from bot.titles.t1841.records.writer import Writer1841

READER, WRITER = Reader1841, Writer1841
