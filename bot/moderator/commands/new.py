"""`new`, with its options, house rules and invitations."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from bot.messages import Mention
from bot.moderator.case import OPERATOR, Case
from bot.moderator.incoming.mentions import people_in
from bot.moderator.letter import Refusal
from bot.moderator.notices.talk import NO_PRIVATE_TALK
from bot.moderator.registry import STARTED, command
from bot.moderator.table import computers, lobby
from bot.store.records import Level, Plan
from config.files import decode_text
from engine.box import catalogue
from engine.box.edition import choose_options, no_such_option, options_by_name
from engine.box.house_rules import HOUSE_RULES, spelt
from engine.components import Components
from engine.errors import BadSetup
from renderers.text import reports
from renderers.text.document import Aside, Bullets, Orders

_NAME = re.compile(
    r"""[ ,]*(?:(?:called|named) )?(?:"([^"]*)"|'([^']*)')|[ ,]*(?:called|named) ([^,;]+?)(?=[,;]| with |$)"""
)
_CLAUSE = re.compile(
    r"""(?:^|[ ,;])(?:and\ |with\ )?(?:
        (?P<invite>invit(?:e|ing)\b:?) | (?P<players>players\b:?(?=\ \D)) | seed\ (?P<seed>-?\d{1,18})\b
        | (?P<watching>(?:i'm\ |i\ am\ )?not\ playing) | (?P<no_advice>no\ advice|without\ advice|advice[ -]off)
        | (?P<no_private_talk>(?:no|without)[ -](?:private[ -](?:talk|messages)|whispers))
        | (?P<components>own\ components) | (?P<with>with\b)
    ) | "[^"]*" """,
    re.IGNORECASE | re.VERBOSE,
)


@command(
    r"(?:new|(?:start|create|host) a(?: new)?)(?: game)?(?: of)? (?P<title>\d\d[\w-]*)(?: game\b)?(?P<rest>.*)",
    "Starting",
    'new 1830 "Friday", invite Ann <ann@example.org>, Bob <bob@example.org>',
    "new 1830 with 2 computers, hints, open",
    "new 1830 with optional-6-train, bank 9000, no advice, not playing",
    who="anyone",
    unverified=True,
)
def new(case: Case, title: str, rest: str = "") -> None:
    """Open a game, with you as its host. After `with` come options and house rules. `no advice` keeps me from
    suggesting runs and track, `not playing` leaves you without a seat, `hints` allows `hint`, and `open` lists the
    table in `open games`."""
    named = _NAME.match(rest)
    name = next(filter(None, named.groups()), "") if named else ""
    clauses = dict(_clauses(rest[named.end() :] if named else rest))
    if clauses.keys() & {"seed", "players", "components"} and case.message.sender.channel != "terminal":
        raise Refusal("Only the operator's command line can set the seed, the components or who plays. Use `invite`.")
    plan = Plan(seed=int(clauses["seed"]) if "seed" in clauses else None)
    if "components" in clauses:
        if not case.message.files:
            raise Refusal("This game is played on its own components: name their file with --components.")
        plan.components = case.draft.add_components(decode_text(case.message.files[0].data))
    table = lobby.open_table(case, catalogue.find(title), name, plan)
    table.advice = "no_advice" not in clauses
    if "no_private_talk" in clauses:
        NO_PRIVATE_TALK.set(table, True)
    levels = _read_rules(case, clauses.get("with", ""))
    if "players" in clauses:
        _start_at_once(case, people_in(case, clauses["players"]), levels)
    else:
        _gather(case, people_in(case, clauses.get("invite", "")), "watching" not in clauses, levels)


def _clauses(text: str) -> Iterator[tuple[str, str]]:
    """Each keyword with the words after it. Words that follow no keyword of their own are options."""
    marks = [mark for mark in _CLAUSE.finditer(text) if mark.lastgroup]
    rules = [text[: marks[0].start()] if marks else text]
    for mark, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(text)], strict=False):
        keyword, words = mark.lastgroup or "", text[mark.end() : end]
        if keyword in ("invite", "players"):
            yield keyword, words
        else:
            rules.append(words)
            yield keyword, mark[keyword]
    yield "with", ", ".join(rules)


def _read_rules(case: Case, text: str) -> list[Level]:
    """Returns the computers that were named among them."""
    plan, box = case.table.plan, lobby.box_of(case)
    options, levels = [], list[Level]()
    for item in re.split(r"(?<!\d),|,(?!\d{3}\b)|;|\band\b", text):
        item = re.sub(r"^(?:the |options? |house rules?:? )+", "", item.strip(" .!"), flags=re.IGNORECASE)
        if (named := computers.asked_for(item)) is not None:
            levels += named
        elif re.fullmatch(r"(?:no )?hints(?: on| off| allowed)?", item.lower()):
            computers.HINTS.set(case.table, item.lower() in ("hints", "hints on", "hints allowed"))
        elif re.fullmatch(r"open(?: table| to (?:all|anyone|everyone))?", item.lower()):
            case.table.open = True
        elif option := _option(box, item):
            options.append(option)
        elif rule := _house_rule(item):
            plan.house_rules[rule[0]] = rule[1]
        elif item:
            raise Refusal(f"{no_such_option(box, item)} `house rules` lists what else a table may change.")
    plan.options = list(choose_options(box, options))
    mistakes = []
    for count in box.starting_cash:  # some options suit only some numbers of players
        try:
            lobby.set_up(case, [str(seat) for seat in range(count)], seed=0)
            return levels
        except BadSetup as error:
            mistakes.append(error)
    raise mistakes[0]


def _house_rule(item: str) -> tuple[str, str] | None:
    """`bank $9,000`, `sell-buy-order = sell-buy`, or a rule's name alone for yes, after `no` for no."""
    item = re.sub(r"[$£€,]", "", re.sub(r" ?[=:] ?", " ", item.lower()))
    for key in sorted(HOUSE_RULES, key=len, reverse=True):
        if found := re.fullmatch(rf"(no )?{key.replace('_', '[ _-]')}(?: (?:of )?(.+))?", item):
            return key, (found[2] or ("no" if found[1] else "yes")).replace(" ", "-")
    key, _, value = item.rpartition(" ")
    key = re.sub(r"[ -]", "_", key)
    if get_close_matches(key, HOUSE_RULES, cutoff=0.75):
        return key, value  # misspelt, for the engine to refuse
    return None


def _option(box: Components, words: str) -> str | None:
    """The option that these words name, as in `Random Draw` or `port variant`."""
    known = {name.replace("_", ""): option.id for name, option in options_by_name(box).items()}
    typed = re.sub(r"'s\b|[ _-]", "", words.lower())
    return known.get(typed) or known.get(re.sub(r"(?:variant|option|rule)s?$", "", typed))


def _start_at_once(case: Case, players: list[Mention], levels: list[Level]) -> None:
    if len({player.address for player in players}) < len(players):
        raise Refusal("Two players have the same name.")
    seats = [lobby.add_seat(case, player, joined=True) for player in players]
    if levels:
        seats += lobby.add_computers(case, levels)
    if case.sender == OPERATOR and players:
        case.table.host, case.table.host_name = players[0].address, players[0].name
    counts = lobby.box_of(case).starting_cash
    if players and len(seats) < min(counts):
        raise Refusal(
            f"{case.table.title} is for {min(counts)} to {max(counts)} players, not {len(seats)}. Computers can fill "
            f"the table: add --computers {min(counts) - len(players)} to the command, or `with a computer` to `new`."
        )
    lobby.start(case, seats)


def _gather(case: Case, invited: list[Mention], playing: bool, levels: list[Level]) -> None:
    if playing and case.sender != OPERATOR:
        lobby.add_seat(case, Mention(case.name, case.sender), joined=True)
    lobby.add_computers(case, levels)
    case.announce(f"{case.name} has opened {lobby.described(case)}.", to=())
    for who in invited:
        lobby.invite(case, who)
    how = "`join`" if case.table.place else f"`join game {case.table.id}`"
    case.announce(
        lobby.roster(case),
        f"Others can send me {how}, or the host can `invite` them. Once all are in, the host sends `start`.",
        to=(),
    )
    if lobby.box_of(case).reconstruction:
        case.announce(Aside(f"{case.table.title} is a reconstruction: `rules` lists what had to be assumed."), to=())
    if not case.person.contact(case.sender).confirmed:
        case.tell(case.sender, "Now reply `confirm`. Until you reply, I may not write to you again.")


@command(
    r"new(?: game)?(?: [a-z]\S*)?|(?:list )?titles", "Starting", "titles", who="anyone", looks=True, unverified=True
)
def list_titles(case: Case) -> None:
    """The titles that can be played, with their numbers of players and their options."""
    case.reply(*reports.titles(), "To open a game, name its title:", Orders(("new 1830",)))


@command(r"(?:help )?house[ -]rules", "Rules", "house rules", who="anyone", looks=True, unverified=True)
def house_rules(case: Case) -> None:
    """The rules that a table may change in `new`, and what each may be set to."""
    answers = {
        key: f"{allowed[0]} to {allowed[-1]}" if isinstance(allowed, range) else " or ".join(map(spelt, allowed))
        for key, allowed in HOUSE_RULES.items()
    }
    case.reply(
        Bullets(tuple(f"{spelt(key)}: {answer}" for key, answer in answers.items())),
        "There are also `no advice` on runs and track, and `no private talk`, which forbids `tell`.",
        "Name them when you open a game:",
        Orders(("new 1830 with sell-buy-order sell-buy, bank 9000",)),
    )


@command(r"rematch|play again", "Starting", "rematch", who="member", stages=STARTED)
def rematch(case: Case) -> None:
    """Open a game like this one, and invite the same people."""
    old = case.table
    if old.stage != "over":
        raise Refusal(f"{case.label} is still being played. `new {old.title}` opens another.")
    players = [Mention(seat.name, seat.address) for seat in old.seats if seat.address and not seat.vacant]
    others, name = [player for player in players if not case.is_sender(player.address)], case.name
    plan = Plan(list(old.plan.options), dict(old.plan.house_rules), components=old.plan.components)
    table = lobby.open_table(case, old.title, old.name, plan)
    table.advice, table.host_name, table.place = old.advice, name, table.place or old.place
    NO_PRIVATE_TALK.set(table, NO_PRIVATE_TALK.get(old))
    table.regulars = list(old.regulars) if table.place == old.place else []
    computers.HINTS.set(table, computers.HINTS.get(old))
    levels = [seat.computer for seat in old.seats if seat.computer and (seat.vacant or not seat.address)]
    _gather(case, others, len(others) < len(players), levels)
