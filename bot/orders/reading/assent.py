"""`yes` and `no`, in the many ways that they are said."""

import re

from bot.orders.language import Language
from bot.orders.reading import english
from bot.orders.reading.clues import clues_in
from bot.orders.reading.harmless import doubt_in, is_harmless
from bot.orders.reading.orders import orders_in
from bot.orders.reading.patterns import Line
from engine.moves import Pass

_YES = (
    r"y|ye[sp]+|yeah?|yup|aye|ja|oui|si|ok(?:ay|ey)?|k|sure(?: thing)?|fine|alright|all right|agreed?|i agree|deal"
    r"|(?:its a|done) deal|you (?:have|got) a deal|go (?:ahead|for it|on)|do it|please do|play (?:it|that)|proceed"
    r"|correct|exactly|absolutely|certainly|definitely|of course|gladly|by all means|why not|approved?|indeed"
    r"|(?:thats|that is) (?:right|fine|ok|okay|correct|the one|what i meant)|(?:sounds|looks) (?:good|fine|right|ok)"
    r"|works|no (?:problem|objections?|worries)|np|lets do it|i do|i did|i dont mind|be my guest|happy to|\+ 1"
    r"|affirmative"
)
_NO = (
    r"n|no+|nope|nah|nay|nein|non|negative|no (?:way|deal|chance|sale)|never|not (?:interested|for (?:sale|me)|now|yet"
    r"|today|this time|at that price|a chance|that|quite|really)|(?:id|i would) rather not|i dont think so|i refuse"
    r"|i disagree|(?:im )?afraid not|(?:absolutely|certainly|definitely) not|thanks but no thanks|(?:thats )?wrong"
    r"|i object|no can do|(?:still )?too (?:rich|dear|expensive|pricey|steep)(?: for my blood)?"
)
_TRIMMING = r"(?: (?:please|thanks|thx|ty|cheers|thank you|then|(?:by|with|to|for) me|sorry|mate))*"
_ANSWER = re.compile(
    rf"(?:(?:oh|well|sorry|hm+) )?(?:(?P<yes>(?:(?:{_YES}) ?){{1,3}})|(?:(?:{_NO}) ?){{1,2}}){_TRIMMING}"
)
_THUMBS = {"👍": " yes ", "👌": " yes ", "✅": " yes ", "✔": " yes ", "👎": " no ", "❌": " no "}
_REFUSING = frozenset({"no", "not", "dont", "wont", "never", "nothing", "none"})
_LONGEST = 400  # characters


def assent(lines: list[Line], language: Language) -> bool | None:
    """True or False if the lines say yes or no, and besides that only what is harmless."""
    if sum(len(line.text) for line in lines) > _LONGEST:
        return None
    answers = set()
    for line in lines:
        text = line.text.translate(str.maketrans(_THUMBS))
        rest = []
        for clause in map(line.rewritten, re.split(r"[,;.!]| [-–—] ", text)):
            words = [word for word in clause.words if word != "/"]
            if said := _ANSWER.fullmatch(" ".join(words)):
                answers.add(bool(said["yes"]))
            elif orders_in(clause, language) != []:
                rest.append(clause.text.strip())
        if rest and not is_harmless(line.rewritten(", ".join(rest)), language):
            return None
    return answers.pop() if len(answers) == 1 else None


def may_answer_no(line: Line, language: Language) -> bool:
    """Whether the line denies a verb of the game, and names nothing."""
    words = set(line.words)
    if words.isdisjoint(_REFUSING) or words & (english.MUSINGS | {"if", "sure"}) or doubt_in(line):
        return False
    clues = [clue for clue in clues_in(line, language) if not clue.values("player")]
    told = {word for clue in clues for word in clue.values("word")}
    if not all(clue.values("word") for clue in clues) or {"pass", "decline"} & told:
        return False
    return bool(told & (language.verbs - english.LIGHT_VERBS - language.words_for(Pass)))
