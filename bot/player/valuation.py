"""What a position is worth to a player: their net worth, the income to come, and the trains they may have to buy."""

from statistics import fmean, median

from bot.player import runs
from bot.player.floating import Launch, launches
from bot.player.forecast import POLICIES, Forecast, Start, earning_power, forecast
from bot.player.hints import hints_for
from bot.player.network import site_quality
from bot.player.outlook import NEVER, Outlook, size_of
from engine.game import Game
from engine.state import Company, Player

RIVALRY = 0.5  # how much the others' fortunes count against one's own
POCKET = 1.2  # paying for a train hurts more than the sum, since shares may have to go for it
UNCOVERED = 0.3  # and more again where it is due soon, and the cash is not there
DUMPED = 0.3  # the chance of being left with a company in which one is next in line
SPARE = 0.1  # what a company's idle cash is worth to its president
UNBOUGHT = 0.9  # what a share that one means to buy counts for
SOLD_ON = 0.6  # the part of the most that a company may pay for a private, which its owner can hope for
RUIN = 100_000

FLOATED = Launch(1, 0)


class Valuer:
    """Judges for one seat the positions that could follow from one `game`."""

    def __init__(self, game: Game, seat: int) -> None:
        self.game, self.seat = game, seat
        self.outlook = Outlook(game)
        self.hints = hints_for(game.setup.title)
        self._forecasts: dict[Start, list[Forecast]] = {}
        self._qualities: dict[str, float] = {}
        self.now = self.score(game)

    def gain(self, after: Game) -> float:
        return self.score(after) - self.now

    def score(self, game: Game) -> float:
        fortunes = self.fortunes(game)
        return fortunes.pop(self.seat) - RIVALRY * fmean(fortunes) - RUIN * game.players[self.seat].bankrupt

    def fortunes(self, game: Game) -> list[float]:
        """What each player can expect to be worth, in today's money."""
        fortunes = [self._own_fortune(game, player) for player in game.players]
        due_soon = [0.0 for _ in game.players]
        launching = launches(game)
        for company in game.companies.values():
            if not (company.floated or game.shares.is_yet_to_float(company)):
                continue
            launch = launching.get(company.id, FLOATED)
            future = self.future(game, company, launch)
            for player in game.players:
                fortunes[player.id] += launch.chance * self._stake(game, player, company, launch, future)
            if (president := game.shares.runs(company)) is not None:
                due_soon[president] += launch.chance * future.pocket_soon
        for player in game.players:
            fortunes[player.id] -= UNCOVERED * max(0, due_soon[player.id] - player.cash)
        return fortunes

    def _own_fortune(self, game: Game, player: Player) -> float:
        fortune = game.shares.worth(player) + self.hints.prospects(game, player)
        presides = sum(company.president == player.id for company in game.companies.values())
        fortune += sum(self.hints.presidencies[:presides])
        for private in game.privates.of(player.id):
            fortune += self.private_worth(private.id) - game.edition.privates[private.id].price
        return fortune

    def private_worth(self, name: str) -> float:
        """Its income until it closes. Before companies may buy it, also some of what one would pay."""
        outlook, card = self.outlook, self.game.edition.privates[name]
        life = 2 if card.presidency else max(1, outlook.until("privates_close"))
        worth = card.income * outlook.span(life)
        if card.company_price and 0 < outlook.until("companies_may_buy_privates") < NEVER:
            return worth + SOLD_ON * card.company_price[1]
        if life > outlook.rounds:
            return worth + card.price * outlook.weights[outlook.rounds]
        return worth

    def _stake(self, game: Game, player: Player, company: Company, launch: Launch, future: Forecast) -> float:
        """What the company's future is worth to one player."""
        held: float = player.shares.get(company.id, 0)
        presides = game.shares.runs(company) == player.id
        if company.minor:
            return self._minor_worth(game, future) if presides else 0
        if launch.backer == player.id:
            held += UNBOUGHT * launch.shares
        if not held:
            return 0
        stake = future.gains * held / game.shares.total(company)
        if presides:
            return stake + self._presidency_worth(future)
        if held >= game.shares.president_shares(company):
            return stake - DUMPED * future.pocket_soon
        return stake

    def _presidency_worth(self, future: Forecast) -> float:
        spare = future.spare if self.outlook.rounds > 2 or future.spare < 0 else 0
        return SPARE * spare - POCKET * future.pocket

    def _minor_worth(self, game: Game, future: Forecast) -> float:
        """In the end it is exchanged for a share."""
        return future.gains + SPARE * future.spare + median(game.edition.pars or [100])

    def future(self, game: Game, company: Company, launch: Launch = FLOATED) -> Forecast:
        """Under the policy that suits its president best."""
        start = self._start(game, company, launch)
        if start not in self._forecasts:
            policies = POLICIES[:1] if company.minor else POLICIES
            self._forecasts[start] = [forecast(game, self.outlook, start, policy) for policy in policies]
        held = 0 if company.president is None else game.holder(company.president).shares.get(company.id, 0)
        part = (held + launch.shares) / game.shares.total(company)
        return max(self._forecasts[start], key=lambda future: part * future.gains + self._presidency_worth(future))

    def _start(self, game: Game, company: Company, launch: Launch) -> Start:
        useful = (train for train in company.trains if self.hints.can_use(game, company, train.name))
        hauling = (train for train in useful if game.depot.hauls(train.name))
        trains = sorted(((size_of(game.edition, t.name), self.outlook.life(t)) for t in hauling), reverse=True)
        own_shares = max(0, company.treasury - launch.shares)
        if game.rules.pool_shares_pay_company:
            own_shares += company.pool
        if game.rules.unissued_shares_pay_company:
            own_shares += max(0, company.ipo - launch.shares)
        cash = company.cash + launch.capital - self.hints.debt(game, company)
        for private in game.privates.of(company.id):
            cash += game.edition.privates[private.id].income * min(4, self.outlook.until("privates_close"))
        revenue, own_part = runs.revenue(game, company), own_shares / game.shares.total(company)
        return Start(company.id, cash, company.cell, tuple(trains), revenue, self._quality(game, company), own_part)

    def _quality(self, game: Game, company: Company) -> float:
        """How rich its routes will be: by its last run or, before that, by what lies near its home."""
        known = self.game.companies.get(company.id)
        if not known or not known.last_run:
            return site_quality(game, company)
        if company.id not in self._qualities:
            sizes = sorted((size_of(game.edition, route.train) for route in known.last_run), reverse=True)
            fair = earning_power(sizes) * self.outlook.stop_values[0]
            self._qualities[company.id] = 0.3 + 0.7 * known.revenue / fair
        return self._qualities[company.id]
