from bot.exchange.titles.t1862.reader import Reader1862
from bot.exchange.titles.t1862.writer import Writer1862

READER, WRITER = Reader1862, Writer1862
