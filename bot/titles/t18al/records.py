from collections.abc import Sequence

from bot.exchange.asking import has_room
from bot.exchange.reader import Reader
from bot.exchange.record import Action
from bot.exchange.site import Site
from bot.exchange.writer import Playing, Writer
from engine.events import Event, TurnBegan
from engine.game import Game
from engine.game.step import Step
from engine.moves import Move
from engine.rounds.trains import BuyTrains
from engine.titles.t18al import PlaceCoal, can_mine

TOO_LATE = "it ends a turn without asking about the coal marker, and could not place it in the company's next"


class Site18AL(Site):
    def asks(self, step: Step, waits: bool) -> bool:
        if super().asks(step, waits):
            return True
        return isinstance(step, BuyTrains) and not self.has_had_its_one_train() and self.could_pay_half(step.company)

    def could_pay_half(self, name: str) -> bool:
        game, company = self.game, self.game.companies[name]
        if not has_room(game, company) or all(private.id != "NDY" for private in game.privates.of(name)):
            return False
        return any(card.price // 2 <= company.cash for card in game.depot.on_sale())


class Reader18AL(Site18AL, Reader):
    def translate(self, action: Action) -> Move:
        return PlaceCoal(action.target, str(action.entity)) if action.type == "assign" else super().translate(action)


class Writer18AL(Site18AL, Writer):
    """The site has no last call for the coal marker. Only runs earn from it, so it can be placed sooner or later."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.put_off: Playing | None = None  # until the company's next turn
        self.miner = ""

    def spell(self, player: int, move: Move) -> list[Action]:
        if isinstance(move, PlaceCoal):
            return [Action("assign", move.using, "company", target=move.hex, target_type="hex")]
        return super().spell(player, move)

    def spell_late(self, player: int, move: Move) -> list[Action]:
        if not isinstance(move, PlaceCoal):
            return super().spell_late(player, move)
        if self.actions[-1].type in ("pass", "dividend"):
            self.actions[-1:-1] = self.spell(player, move)
        else:
            self.put_off, self.miner = self.playing, str(self.game.state.operating)
        return []

    def watch(self, event: Event) -> None:
        super().watch(event)
        if self.put_off and event == TurnBegan(self.miner):
            _, player, move = self.put_off
            assert isinstance(move, PlaceCoal)
            if move.using not in self.game.state.privates or not can_mine(self.game, self.miner, move.hex):
                self.refuse_coal()
            self.owed += self.spell(player, move)
            self.put_off = None

    def write_all(self, moves: Sequence[tuple[int, Move]]) -> None:
        super().write_all(moves)
        if self.put_off and not self.game.over:
            self.refuse_coal()

    def refuse_coal(self) -> None:
        self.playing = self.put_off
        self.refuse(TOO_LATE)


READER, WRITER = Reader18AL, Writer18AL
