"""Looking up rules: one title, how several differ, a word, and why a move was refused."""

from renderers.rules.data import as_json
from renderers.rules.glossary import define
from renderers.rules.pages import answer
from renderers.rules.refusals import why

__all__ = ["answer", "as_json", "define", "why"]
