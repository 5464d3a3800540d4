"""The questions on which titles differ. Names and answers are those of the 18XX Rules Difference List.

The defaults are 1830's; a title's rules.toml gives its other answers, and the engine plays by them.
Shared code plays every answer but those in `OWN_CODE_ONLY`.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Percent = Annotated[int, Meta(ge=20, le=100, multiple_of=10)]
ByPlayers = Percent | dict[int, Percent]
YesNo = Literal["yes", "no"]
ExtraLays = Literal["no", "by_private", "first_turn", "two_yellow", "some_companies", "per_station"]


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """What a game is played by: one field a question. It is `game.rules`."""

    # The opening
    unsold_private_discount: Annotated[int, Meta(ge=0, le=100)] = 5
    advance_bids: YesNo = "yes"

    # Shares
    sell_in_first_round: Literal["yes", "no", "opening_shares_only"] = "no"
    sell_buy_order: Literal["sell_buy", "sell_buy_or_buy_sell", "sell_buy_sell"] = "sell_buy_sell"
    certificates_per_turn: Literal["one", "many_in_cheapest_zone", "many_at_launch"] = "many_in_cheapest_zone"
    sell_before_float: YesNo = "yes"
    sell_just_floated: YesNo = "yes"  # "no": not until the company has operated
    sell_just_bought: Literal["yes", "no", "other_certificates_only"] = "yes"
    pool_limit_percent: Percent = 50
    holding_limit_percent: ByPlayers = 60
    price_drop_on_sale: Literal["none", "per_share", "per_block"] = "per_share"
    sold_out_rises: bool = True
    companies_buy_shares: Literal["no", "own", "others"] = "no"
    stock_round_end: Literal["no_trade", "no_purchase"] = "no_trade"
    privates_between_players: bool = True
    presidency_in_pool: Literal["no", "by_sale", "by_mishap"] = "no"
    presidency_tie: Literal["next_clockwise", "longest_holder"] = "next_clockwise"

    # Starting a company
    starting_price: Literal["founder", "fixed", "founder_no_par"] = "founder"
    float_percent: ByPlayers = 60
    capitalisation: Literal["full", "incremental", "mixed"] = "full"
    home_station_on_float: bool = False

    # Operating
    operating_order: Literal["share_price", "fixed"] = "share_price"
    extra_tile_lays: ExtraLays = "by_private"
    upgrade_reach: Literal["permissive", "semi_restrictive"] = "permissive"
    two_stops_on_one_tile: Literal["yes", "some"] = "yes"  # "some": two towns, but not two cities
    must_claim_best_revenue: bool = False
    half_dividend: bool = False
    price_rise_on_dividend: Literal["always", "at_least_price", "above_price", "by_multiple"] = "always"
    price_falls_on_withhold: Literal["yes", "if_in_pool"] = "yes"
    pool_shares_pay_company: bool = True
    unissued_shares_pay_company: bool = False

    # Trains
    bank_trains_per_turn: Literal["any", "one", "one_until_4", "one_of_each"] = "any"
    trains_between_companies: Literal["any_price", "from_second_phase", "fixed_price"] = "any_price"
    must_own_train: Literal["always", "if_route", "never"] = "if_route"
    forced_train_choice: Literal["cheapest", "cheapest_or_company", "any", "next_new"] = "cheapest_or_company"

    # The end
    bankruptcy: Literal["ends_game", "player_out", "player_continues", "impossible"] = "ends_game"
    bank_breaks_in_operating_round: Literal["this_round", "this_set"] = "this_set"
    bank_breaks_in_stock_round: Literal["next_round", "next_set"] = "next_set"
    top_of_market: Literal["nothing", "ends_at_once", "ends_after_turn", "ends_after_round"] = "nothing"

    # Questions that the list does not ask
    several_from_ipo: bool = False  # the cheapest zone's multiple purchase may include unissued shares
    one_sale_per_turn: bool = False  # of each company
    privates_traded_from_round: Annotated[int, Meta(ge=1)] = 2
    homes_reserved: Literal["hex", "slot", "no"] = "hex"  # "hex": an unchosen home closes all its cities
    least_train_price: Annotated[int, Meta(ge=1)] = 1
    most_price_rises: Annotated[int, Meta(ge=1)] = 4  # for one dividend, where it rises by multiples
    closed_company_restarts: bool = False
    powers_before_city_choice: bool = False  # a loan or a private may come between a tile and its choice of city
    closed_company_trains: Literal["to_pool", "leave_game"] = "to_pool"
    bid_step: Annotated[int, Meta(ge=1, le=100)] = 1  # every bid on a private is a multiple of it
    beaten_bids_tie_up_money: bool = True
    private_powers: bool = True  # false leaves the privates only their income
    homes_placed_as_round_opens: bool = False  # rather than each in its company's first turn
    forced_sales_keep_presidencies: bool = False  # all of them, and not only that of the company which needs the train
    forced_sales_must_cover: bool = False  # a company's one block may not be so small that the train is out of reach
    second_sale_price: Literal["current", "first"] = "current"  # of one company in one turn
    bank_breaks_when_empty: bool = False  # and not only when it cannot pay


# A title may give one of these only if it lists it in `Title.plays`.
OWN_CODE_ONLY: dict[str, tuple[str, ...]] = {
    "sell_in_first_round": ("opening_shares_only",),
    "certificates_per_turn": ("many_at_launch",),
    "companies_buy_shares": ("own", "others"),
    "presidency_in_pool": ("by_sale", "by_mishap"),
    "starting_price": ("founder_no_par",),
    "presidency_tie": ("longest_holder",),
    "capitalisation": ("mixed",),
    "extra_tile_lays": ("some_companies", "per_station"),
    "bank_trains_per_turn": ("one_of_each",),
    "trains_between_companies": ("fixed_price",),
    "forced_train_choice": ("next_new",),
    "bankruptcy": ("impossible", "player_continues"),
}
