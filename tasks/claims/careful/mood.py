"""Whether a clause is asserted. Each function returns the reason why not, or None."""

from mindsift.tasks.claims.careful import lexicon as lex
from mindsift.tasks.claims.careful.phrases import Words, ending, ends_with, last

_THAT = r"(?: (?:that|like|maybe|how))?(?: <time>| ,)?"
_SAY = r"(?:say|says|said|saying|tell|tells|told|telling|claim|claims|claimed|claiming|write|wrote|put)"
_LISTENER = r"(?: (?:to )?(?:(?:my|the|his|her|your|a) )?[a-z]+)?"

# What may stand before the subject of a clause and take away its force.
_FRAMES = {
    "hypothetical": ending(
        r"if(?: (?:ever|say|only|somehow|one day|someday|hypothetically|tomorrow|<time>|,))*"
        r"|(?:unless|whether(?: or not)?|in case|as though|in the event|chances?|odds|hypothetically(?: speaking)?"
        r"|suppose|supposing|assume|assumes|assumed|assuming|wish|wishes|wished|wishing|hope|hopes|hoping"
        rf"|(?:let us|[¶.,] |hypothetically|so|but) ?(?:just )?say){_THAT}"
        rf"|(?:imagine|imagining|picture) ANY{{0,3}}(?:that|if)?|imagine|(?:should|would|could|can|might) (?:i )?(?:just )?{_SAY}{_THAT}"
        r"|(?:world|universe|timeline|scenario) (?:where|in which)"
    ),
    "not_asserted": ending(
        r"(?:lie|lied|lying|pretend|pretends|pretended|pretending|faked?|faking|dreamt|dreamed|dream|nightmare"
        rf"|joke|joked|joking|rumou?rs?|made up)(?: ANY{{0,4}}(?:that|where|{_SAY}{_LISTENER}))?"
        rf"|(?:think|thinks|thought|believes|suspect|doubt|feel like|feels like|acts? like|acting like|claims|claimed"
        rf"|afraid|scared|worried|terrified|maybe|perhaps|pretty sure){_THAT}"
        rf"|(?:he|she|they|someone|{lex.any_of(lex.PEOPLE)}) (?:\w+ly |once |just )?(?:{_SAY}|posted|tweeted|texted|goes|replied){_LISTENER} [:,]"
    ),
    "negated": ending(
        rf"(?:not|never) (?:\w+ly |even |ever )?(?:say|said|saying|claim|claimed|claiming|mean|like|true|sure|think){_THAT}"
        r"|not that|(?:nor|neither|never)(?: (?:have|had|was|am|did|do))?"
    ),
    "question": ending(
        r"(?:[¶.,?:] |(?:and|but|so|or|how|when|where) )(?:have|was|am|did|do|can|could|would|should|will|had|were)"
    ),
}
# "You can imagine I was...", "you would never think I was...": the frame itself is denied or idle.
_STILL_TRUE = ending(
    rf"(?:never|not) (?:ever )?(?:guess|know|believe){_THAT}|(?:can|to) imagine{_THAT}|not lie{_THAT}"
)
_AWAITED = ending(r"when|once|until|after|before|as soon as")

# Infinitives that did happen: "it took years to get diagnosed".
_ACCOMPLISHED = ending(
    r"(?:(?:took|taken|waited|waiting so) ANY{1,8}|(?:managed|happen|happened|went on|only|came|lucky|fortunate"
    r"|unlucky|enough|glad|relieved|surprised|shocked|ashamed|embarrassed|quick|first|was able) (?:for me )?)to"
)


def doubt_in_verbs(group: Words, *, until: bool = False) -> str | None:
    """`until` is for "I was not diagnosed until 30", which says that I was."""
    verbs = set(group)
    if verbs & lex.SELF_MADE:
        return "self_diagnosis"
    if verbs & lex.MISTAKEN:
        return "misdiagnosis"
    if verbs & lex.NEGATORS and not until:
        return "negated"
    is_under_way = bool(verbs & {"am", "is", "are"} and verbs & {"getting", "being"})
    return "hypothetical" if verbs & (lex.MODALS | lex.HEDGES) or is_under_way else None


def doubt_in_frame(before_subject: Words, group: Words) -> str | None:
    if ends_with(before_subject, _STILL_TRUE):
        return None
    if group[:1] in (["get"], ["am"]) and ends_with(before_subject, _AWAITED):
        return "hypothetical"
    return next((reason for reason, frame in _FRAMES.items() if ends_with(before_subject, frame)), None)


def is_accomplished(before_verbs: Words) -> bool:
    return last(before_verbs) == "to" and ends_with(before_verbs, _ACCOMPLISHED)
