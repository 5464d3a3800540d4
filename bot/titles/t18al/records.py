from bot.exchange.reader import Reader
from bot.exchange.record import Action
from bot.exchange.writer import Writer
from engine.moves import Move
from engine.titles.t18al import PlaceCoal


class Reader18AL(Reader):
    def translate(self, action: Action) -> Move:
        return PlaceCoal(action.target, str(action.entity)) if action.type == "assign" else super().translate(action)


class Writer18AL(Writer):
    def spell(self, player: int, move: Move) -> list[Action]:
        if isinstance(move, PlaceCoal):
            return [Action("assign", move.using, "company", target=move.hex, target_type="hex")]
        return super().spell(player, move)


READER, WRITER = Reader18AL, Writer18AL
