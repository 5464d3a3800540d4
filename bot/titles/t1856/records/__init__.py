"""How 18xx.games records 1856."""

from bot.titles.t1856.records.reader import Reader1856
from bot.titles.t1856.records.writer import Writer1856

READER, WRITER = Reader1856, Writer1856
