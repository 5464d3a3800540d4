"""The site's actions as moves of 1841."""

from collections.abc import Sequence

from bot.exchange.reader import Reader
from bot.exchange.record import Action, BadRecord, Record
from bot.titles.t1841.records.site import ALWAYS_THERE, TAKINGS, Site1841
from engine.mechanics.mergers import RemoveStation
from engine.mechanics.ruin import LeaveGame, PlayOn
from engine.mechanics.station_trade import BuyPlacedStation
from engine.moves import BuyShare, Issue, Move, SellShares, Spot
from engine.state import Owner
from engine.titles.t1841.auction import SealedBids
from engine.titles.t1841.emergency import ForcedSale
from engine.titles.t1841.forming import ShareOffer
from engine.titles.t1841.merging import ChoosePrice, Merge, NewPrice, Take, TradeUp
from engine.titles.t1841.parts import PRESIDENTS, Figures
from engine.titles.t1841.secession import AnotherRound, ChooseSuccessor, OfferAgain, TakeSuccessor
from engine.titles.t1841.stations import BuysStations, BuyStations
from engine.titles.t1841.stock import BuyFromPlayer
from engine.titles.t1841.trains import BuyTrains1841
from engine.titles.t1841.transforming import RaiseForStation, Transform

MOST_FOR_LITE = 6  # players; with more the site ignores the option


class Reader1841(Site1841, Reader):
    partner = ""  # named by the first of a merger's two actions

    def options(self, record: Record, actions: Sequence[Action]) -> list[str]:
        options = [name for name in record.options if name != "lite" or len(record.players) <= MOST_FOR_LITE]
        return [*options, *ALWAYS_THERE]

    def take(self, action: Action) -> None:
        game = self.game
        if action.type == "destination_connection":
            self.take_off_board_check(action)
        elif action.type == "choose" and self.is_declined(action):
            self.take_pass(action)
        elif action.type == "merge" and game.company(action.corporation).started:
            self.partner = action.corporation
        elif action.type == "bankrupt":
            player = self.player_of(self.owner(action))
            super().take(action)
            self.play(player, PlayOn() if action.option else LeaveGame())
        else:
            super().take(action)

    def take_off_board_check(self, action: Action) -> None:
        """We work it out. If it is not due, the track step is still open here."""
        self.object("The site makes no off-board check there.")

    def is_declined(self, action: Action) -> bool:
        step = self.game.step
        return isinstance(step, ShareOffer | OfferAgain | BuysStations) and str(action.choice) in ("no", "n", "0")

    def player_of(self, owner: Owner) -> int:
        """A company that is being formed has no president as yet."""
        if not self.game.over and self.game.step.acts_for() == owner:
            return self.game.step.actors(self.game)[0]
        return super().player_of(owner)

    def trades_private(self, action: Action) -> bool:
        is_trade = action.type == "buy_company" or action.total_price is not None
        return is_trade and self.game.rules.privates_between_players

    def translate(self, action: Action) -> Move:
        match action.type:
            case "blind_bid":
                bids = zip(self.game.edition.privates, action.bids or (), strict=False)
                return SealedBids(tuple((lot, amount) for lot, amount in bids if amount))
            case "choose":
                return self.choice(str(action.choice))
            case "merge":
                partner, self.partner = self.partner, ""
                return Merge(partner, action.corporation) if partner else Transform(action.corporation)
            case "remove_token":
                hex, city = self.city(action)
                twice = sum(each.hex == hex for each in self.game.board.stations_of(self.game.step.acts_for() or ""))
                return RemoveStation(hex, city if twice > 1 else "")
            case "buy_token":
                spot = self.city(action)
                return BuyPlacedStation(spot[0], self.occupant(spot, action.slot or 0), int(action.price or 0))
        return super().translate(action)

    def occupant(self, spot: Spot, slot: int) -> str:
        self.game.stations.check_city(spot)
        return self.slots.occupant(spot, slot)

    def choice(self, choice: str) -> Move:
        game, step = self.game, self.game.step
        match step:
            case BuysStations() if choice.isdecimal() and len(choice) < 3:
                return BuyStations(int(choice))
            case NewPrice() if choice in ("first", "last"):
                return ChoosePrice(step.prices(game)[0 if choice == "first" else -1])
            case TradeUp() if choice in TAKINGS:
                return Take(TAKINGS[choice])
            case ShareOffer() if choice == "yes":
                return BuyShare(step.company, "treasury")
            case ChooseSuccessor() if choice in ("a", "b"):
                return TakeSuccessor(Figures.of(game).successors["ab".index(choice)])
            case OfferAgain() if choice == "y":
                return AnotherRound()
        raise BadRecord(f"'{choice[:30]}' is not a choice to be made here.")

    def share_move(self, action: Action) -> Move:
        if action.total_price is not None and action.shares:
            return self.trade(action, action.total_price)
        move = super().share_move(action)
        if isinstance(move, BuyShare) and action.shares[0].endswith("_0"):
            return BuyShare(move.company, "pool", PRESIDENTS)
        if action.share_price is None or action.entity_type == "player" or not isinstance(move, Issue | SellShares):
            return move
        name = move.company if isinstance(move, SellShares) else str(action.entity)
        return ForcedSale(self.forced_seller(action), name, move.count)

    def forced_seller(self, action: Action) -> str:
        """The sale is in the name of the company that needs the money."""
        steps = (step for step in reversed(self.game.agenda) if isinstance(step, BuyTrains1841 | RaiseForStation))
        step = next(steps, None)
        call = step.emergency(self.game).call() if step else None
        return str(call.seller.id if call else action.entity)

    def trade(self, action: Action, price: int) -> Move:
        seller = self.certificates.holder(action.shares[0])
        if not isinstance(seller, int):
            raise BadRecord(f"No player holds {action.shares[0][:30]}.")
        count = sum(map(self.certificates.size, action.shares))
        return BuyFromPlayer(action.shares[0].rpartition("_")[0], count, seller, price)

    def name_certificates(self, action: Action, move: Move, owner: Owner) -> None:
        if isinstance(move, BuyFromPlayer):
            super().name_certificates(action, SellShares(move.company, move.count), move.seller)
        elif isinstance(move, ForcedSale) and move.seller == move.company:
            super().name_certificates(action, Issue(move.count), owner)
        elif isinstance(move, ForcedSale):
            super().name_certificates(action, SellShares(move.company, move.count), move.seller)
        else:
            super().name_certificates(action, move, owner)
