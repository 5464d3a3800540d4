"""The everyday words by which talk is told from orders. They are in lower case, and without apostrophes."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _any(*forms: str) -> re.Pattern[str]:
    """To be searched for in a line's words, with a space between each two."""
    return re.compile(rf"(?<!\S)(?:{'|'.join(forms)})(?!\S)")


# They say nothing of which move is meant, though patterns are full of them.
PLAIN = _words(
    """a an the my its our his her their i im ill id ive we me us myself it that thats this these those is are am be
    was were has have had do does will shall to of on in at for from with by into onto as and then or so up off via
    please pls just now also too well here there some any one yes ok okay like want go going lets let get make use
    using new first next last more again time turn round step number value each per s t x towards toward through
    along what about all btw ps another thanks yeah yep sure but except right away"""
)
# The game's words that life has a use for as well.
EVERYDAY = _words(
    """buy sell run pay pass take hold keep save start open play put place build drop train station home line call
    set join link connect form found offer raise return leave give fold pick choose select close free full half best
    out back money cash stock market company bank rest part end done finished wait draw card field top face list
    price town city green brown yellow gray grey north south east west power own help exit point head sale area
    use extra same before least sharp tight gentle straight side number share move action nothing else over grab
    sit enough great first fire add total split trade swap remove repeat accept cover"""
)
# They point to a move in one sentence, and carry no weight in the next: `G7 gets an 8`, `I'll open with 170`.
LIGHT_VERBS = _words("get have take go put open make use come bring set call move")
NEGATIONS = _words(
    "no not never nope nah neither nor without dont doesnt didnt wont cant cannot couldnt wouldnt shouldnt isnt arent "
    "wasnt werent havent hasnt aint"
)
# With one of these, words muse on a move or tell of somebody else's.
MUSINGS = _words(
    """might may could should would can must wish hope wonder whether why how when who which did later tomorrow soon
    tonight yesterday eventually told said says wrote suggests suggested thinking tempted considering you he she they
    somebody someone anyone anybody needs wants ?"""
)
# They may point at the orders, or add to them.
POINTERS = _words(
    """that thats this these those it its above below following previous order orders message mail email move moves
    turn game one twice again double both another more same ditto too also plus other next later tomorrow first last
    before after until when once them"""
)
# A line that ends with one of these is finished by the next.
DANGLING = _words(
    "should would could might may can will must to is was be like say says said wrote suggests suggest try trying "
    "following follows below if whether want wants about with of for a an the my do eg example consider imagine :"
)
QUESTIONS = _words("what whats why how who which where can could should would is does did shall")
NUMERALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|january|february|march|april|june|july|august|" + (
    "september|october|november|december"
)
# Names that are one slip away from an order.
SHORT_NAMES = _words(
    "ray don pat jay kay fay may pam guy ron bud sid dan ben sam tom tim jim kim liz jon joe lou les ian sue mel del "
    "russ ross cass bill will dave dan rob bob ned ted ed al jo cy di lee max mat nat val hal sal lars paul pav ren"
)

# Sayings that are harmless as a whole, whatever their words would be alone.
SAYINGS = _any(
    r"(?:gotta|got to|have to|had to|must|need to|better) (?:run|dash|go|fly)|running (?:late|behind)|take care",
    r"take (?:it easy|your time)|(?:well|nicely) (?:done|played|spotted)|(?:all the|very|my) best|^best(?: wishes)?$",
    r"no (?:worries|problems?|issues?|rush|hurry|pressure|hard feelings|offen[cs]e|regrets)|not (?:bad|to worry)",
    r"cant (?:wait|complain|resist)|couldnt resist|nothing (?:personal|ventured)|why not|what the (?:heck|hell)",
    r"(?:see|catch|talk to|speak to) (?:you|ya|u)(?: all)?(?: (?:later|soon|tomorrow|next \w+|then))?|talk soon",
    r"(?:till|until|better luck) next time|back (?:home|soon|later|tomorrow|tonight|online|now|again|on|from)",
    r"(?:im|i am|were|was) (?:back|home|at home|out|off)(?= \w)|(?:on|off|catch|missed|for) (?:a|the|my) (?:plane|bus)",
    r"(?:im|i am|was|stuck|sitting|sent from|writing) (?:on )?(?:a|the) train",
    r"(?:over|back) to (?:you|\w+$)|(?:its )?(?:your|ur) (?:turn|move|go)|(?:youre|you are|is) (?:up|next)",
    r"let me know if (?:i got |there is |theres )?(?:anything|something)(?: is)?(?: wrong)?",
    r"sorry if (?:it|this) is late",
    r"(?:thanks|thank you|hi|hello|sorry)(?: once)? again|(?:same to you|you too)|(?:nice|good|great|have a good) one",
    r"(?:(?:it|this|that) )?(?:took|taking|take) (?:me )?(?:so|too|this) long|(?:hold|holding|held) (?:\w+ )?up",
    r"(?:keep|keeping|kept) \w+ waiting",
    r"(?:the|long) (?:wait|hold - up)|(?:slow|late) (?:turn|move|reply)",
    r"new year|(?:good|great|fun|nice|close|what a|thanks for the) game|nice try|welcome back|(?:good|glad) to be back",
    r"(?:glad|happy|pleased|excited) to (?:be playing|play|join|be here)|wait and see|ill stop (?:there|here)",
    r"that (?:should|will|ought to) do(?: it)?$",
    r"may the best \w+ win|looking forward to (?:the next \w+|it|\w+)|get well soon|keeping well|stay (?:safe|well)",
    r"that (?:hurts?|stings?|was (?:mean|kind|close|unexpected|quick|harsh|cruel))|in advance",
    r"you (?:devil|swine|rascal)",
    r"here (?:goes(?: nothing)?|we go(?: again)?)|fingers crossed|(?:ill )?risk it|heres my plan|thats my limit",
    r"lets (?:go|do this|roll|get (?:this|it|things) (?:going|started|moving)|see (?:how|what) \w+(?: \w+)?)",
    r"too (?:rich|much|dear|high|expensive|pricey|steep)(?: for (?:me|my blood))?|(?:im|i am) (?:broke|skint)",
    r"(?:no|out of|short of|low on|not enough) (?:money|cash|funds)(?: left)?|nothing (?:to do|i want|i can afford)",
    r"(?:luck|fun) with (?:it|that)|enjoy it|i (?:think|guess) (?:ill|i will)",
    r"as (?:usual|always|promised|expected|planned|agreed)|of course",
    r"(?:for|thanks for) (?:running|hosting|setting up|organi[sz]ing|moderating) (?:this|the game|it)",
    r"(?:sorry|apologies) (?:about|for) (?:that|this)|hope (?:that|this) (?:helps|works|finds you well)",
)
# Why the move is made. What the money is wanted for may have a name.
REASONS = _any(
    r"(?:(?:i|we|im|i am) )?(?:want|need|needs|saving|keeping|conserving|to (?:get|keep|take|have|save)|going for|for)"
    r" (?:my |the |some |up )?(?:priority(?: deal)?|cash|money|pennies|powder dry)(?: for [^\d]*)?$",
    r"(?:im )?saving (?:up )?for [^\d]*$",
)
PRAISE = _words(
    """nice good great bold brave clever lovely nasty cheeky smart excellent brilliant beautiful wonderful awesome cool
    fine evil sneaky strong interesting impressive fun exciting tough tense ouch oof wow congrats congratulations bravo
    luck lucky enjoy enjoying enjoyed"""
)
LATENESS = _words("delay delays delayed late slow slowness wait waiting silence")
APOLOGIES = _words("sorry sry soz apologies apology apologise apologize pardon excuse delay delayed late slow")
# They are harmless alone, but as likely to begin a retraction as a courtesy.
EXCLAMATIONS = _words("lol haha hahaha hehe heh ha argh ugh sigh alas yikes damn darn drat ouch oof finally")
# They may stand beside a courtesy, in a clause of their own.
ASIDES = _words("all and oh ah well ok okay anyway anyhow yall again as always ever btw ps right so")
# It goes with a pass, and takes back a bid.
TOO_DEAR = _any(r"too (?:rich|much|dear|high|expensive|pricey|steep)")
COURTESIES = _words(
    """hi hello hey heya hiya howdy dear greetings morning afternoon evening night goodnight welcome folks guys gents
    gentlemen everyone everybody friends yall thanks thank thx ty ta tia cheers regards rgds wishes sincerely yours bye
    goodbye ciao ttyl cya xx hugs happy merry christmas xmas easter birthday thanksgiving appreciated appreciate
    hope love glad
    gl hf glhf gg lol haha hahaha hehe heh ha yay phew argh ugh sigh alas yikes damn darn drat curses finally onward
    onwards hallo moin servus danke gruss grusse grusze bonjour salut merci cordialement hola gracias saludos grazie
    groeten groetjes bedankt hej tak mvh"""
)
# Life outside the game.
LIFE = _words(
    """weekend holiday holidays vacation trip travel travels travelling traveling flight airport work working
    office meeting meetings busy hectic swamped kids kid son daughter daughters wife husband family baby dog weather
    rain raining snow snowing sunny sick flu unwell hospital dinner lunch breakfast coffee beer bed sleep asleep
    tired football match internet wifi signal spam away offline dentist doctor school exams
    wedding funeral party camping conference garden christmas"""
)
DAYS = _words("day days week today monday tuesday wednesday thursday friday saturday sunday")
COMMON = PLAIN | EVERYDAY | NEGATIONS | MUSINGS | PRAISE | APOLOGIES | COURTESIES | LIFE | DAYS
PAST = _words("was were had been got went missed forgot stuck")
# Doubts about the orders, too weak to hold a message that has none.
DOUBTS = _any(
    r"j / k|j k|kidding|jok(?:e|es|ing)|psych|sike|teasing|bluff\w*|pretend\w*|lied|lying|test\w*|practi[cs]\w*",
    r"ignore|cancel\w*|retract\w*|withdraw\w*|undo|scratch|forget|disregard|scrub|nix|abort|void|reverse|stop|wait",
    r"wrong|mistak\w*|error|accident\w*|mis\w*click\w*|mistyp\w*|mean|meant|instead|rather|reconsider\w*|rethink\w*",
    r"chang(?:e|ed|es|ing)|prefer|maybe|perhaps|possibly|probably|unsure|sure(?= \w)|think|thinking|thought|decid\w*",
    r"confirm\w*|check\w*|approv\w*|agrees?|permission|provisional\w*|preview|plan|plans|planning|idea|option|options",
    r"only|except|unless|until|whichever|whatever|either|else|or|but|though|however|behalf|suppose\w*|imagine|in case",
    r"(?:next|following|other|another|different|later|future) (?:turn|round|time|sr|or|game|table|company)",
    r"for (?:game|table|tomorrow|later|when)|too (?:soon|early)|fat fingers?|pocket \w+|gotcha|earlier|april fools?",
    r"yet|pending|subject to|no(?= [,.]|$)|autocorrect\w*|overrul\w*|veto\w*|you wish|your dreams|yeah right",
    r"(?:whole|entire|rest of the) (?:round|auction|sr|game)|forgot(?:ten)? (?:the|a|an|my|to|about)|left out",
)
DATES = _any(
    rf"\d+ (?:st |nd |rd |th )?(?:of )?(?:{MONTHS})|(?:{MONTHS}) \d+(?: st| nd| rd| th)?|the \d+ (?:st|nd|rd|th)",
    r"(?:\d+|two|three|four|five|ten) (?:more )?(?:days?|weeks?|hours?|hrs?|minutes?|mins?|months?|years?|kids)",
    r"\d+(?: [:.] \d+)? [ap]m|(?:18|19|20)\d\d|18 xx|(?:from|since) (?:today|tomorrow|yesterday)",
    r"(?:this|next|last) (?:week|weekend|morning|evening|afternoon|night|month|few days)",
)
