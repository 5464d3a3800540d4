"""The auction of the seats, in words."""

from engine.game import Game
from engine.mechanics.seats import Own, SeatAuction, SeatBidsMade, SeatsSold
from engine.state import Player
from renderers.text.document import Document, Paragraph
from renderers.text.wording import listed, prompt, sentence
from renderers.titles import Look


class LookWithSeats(Look):
    def player_facts(self, game: Game, player: Player) -> dict[str, str]:
        debt = Own.of(game).seat_debts.get(player.id)
        return {"Owed for the seat": game.money(debt)} if debt else {}


LOOK = LookWithSeats()
Look1876 = Look1876By1835 = LookWithSeats  # released names


@sentence.register
def _(event: SeatBidsMade, game: Game) -> str:
    return f"{game.name(event.player)} sent sealed bids for the seats."


@sentence.register
def _(event: SeatsSold, game: Game) -> str:
    bids = "; ".join(
        f"{game.name(player)} {listed(f'{game.money(amount)} on seat {seat}' for seat, amount in made) or 'nothing'}"
        for player, made in event.bids.items()
    )
    seats = ", ".join(f"{game.name(player)} ({game.money(event.debts[player])})" for player in event.seats)
    return f"The bids were: {bids}. The seats, with what each pays at the end: {seats}."


@prompt.register
def _(step: SeatAuction, game: Game, player: int) -> Document:
    return [
        Paragraph(
            f"Bid in secret for any of the seats 1 to {len(game.players)}, or bid nothing. The highest bid of all "
            "takes its seat, and so on down. What you win with comes off your wealth at the end of the game."
        ),
        Paragraph("Send your bids privately. You may replace them until the last player's are in."),
    ]
