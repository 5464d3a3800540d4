"""1851's own figures."""

from engine.game.own import OwnFigures


class Figures(OwnFigures):
    station_fee: int  # for all of a company's stations, on floating
    red_to_red_per_stop: int
    most_treasury_shares: int
    privates_are_dealt: bool = True
