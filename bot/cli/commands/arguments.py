"""The arguments and flags that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

GameId = Annotated[int, Argument(metavar="GAME", help="The game's number.")]
Player = Annotated[str, Option("--as", metavar="NAME", help="The player's name in that game.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON and nothing else.")]
Pictures = Annotated[Path | None, Option(metavar="DIR", help="Save pictures and files in this folder.")]
Components = Annotated[Path | None, Option(metavar="FILE", help="Play on these components: see `title export`.")]
