from bot.titles.t1862.records.reader import Reader1862
from bot.titles.t1862.records.writer import Writer1862

READER, WRITER = Reader1862, Writer1862
