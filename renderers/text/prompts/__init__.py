"""What the awaited player is asked at each of the steps that all titles share."""

from renderers.text.prompts import auction, offer, trains
from renderers.text.prompts.operating import company_figures
from renderers.text.prompts.stock import stock_turn

__all__ = ["auction", "company_figures", "offer", "stock_turn", "trains"]
