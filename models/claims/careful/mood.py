"""Whether a clause is asserted. Each `doubt_` function returns the reason why not, or None."""

from mindsift.models.claims.careful import lexicon as lex
from mindsift.models.claims.careful.phrases import (
    Words,
    back_to,
    ending,
    ends_with,
    first,
    last,
    phrase,
    up_to,
)

_THAT = r"(?: (?:that|like|maybe|how))?(?: <time>| ,)?"
_SAY = r"(?:says?|said|saying|tells?|told|telling|claims?|claimed|claiming|writes?|wrote|put)"
_LISTENER = r"(?: (?:to )?(?:(?:my|the|his|her|your|a) )?[a-z]+)?"
_INVENT = r"(?:lie|lied|lying|pretend\w*|fak(?:e|ed|ing)|dream\w*|nightmare|jok\w+|rumou?rs?|made up|falsely)"
_AUXILIARY = r"(?:have|has|had|was|were|am|did|do|can|could|would|should|will)"

# What may stand just before the subject of a clause and take away its force.
_FRAMES = {
    "hypothetical": ending(
        r"if(?: (?:ever|say|also|only|somehow|one day|someday|tomorrow|<time>|,))*",
        r"(?:sure|know) if (?:during|in|at|over) ANY{0,4}\S+",
        rf"if (?:i|they|he|she|my|the|a) ANY{{1,8}}(?:and(?: then)?|{_SAY}{_LISTENER}(?: that)?)",
        rf"(?:unless|whether(?: or not)?|in case|as though|in the event|chances?|odds){_THAT}",
        rf"(?:suppos(?:e|ing)|assum(?:e|es|ed|ing)|wish(?:es|ed|ing)?|hop(?:e|es|ed|ing)){_THAT}",
        rf"(?:let us|[¶.,]|so|but) (?:just )?say{_THAT}",
        rf"(?:should|would|could|can|do) i (?:just )?(?:say|claim|pretend){_THAT}",
        r"(?:imagine|imagining)(?: ANY{0,3}\w+)?",
        r"(?:world|universe|timeline|scenario) (?:where|in which)|(?:alternate|parallel) \w+(?: ,)?",
    ),
    "not_asserted": ending(
        rf"{_INVENT}(?: ANY{{0,5}}(?:that|where|{_SAY}{_LISTENER}))?",
        rf"(?:thinks?|thought|believes|suspects?|doubt|(?:feels?|acts?|acting) like|claims|claimed){_THAT}",
        rf"(?:who (?:said|says|told you)|it possible|a myth|the (?:idea|impression|notion)){_THAT}",
        rf"(?:afraid|scared|worried|terrified|maybe|perhaps){_THAT}",
        rf"(?:saying|claiming|{_SAY} (?:stuff|things|something) (?:like|including)){_THAT}",
        r"in (?:the|my|this|a|our) (?:\w+ )?(?:game|dream|story|novel|script|play|campaign)(?: ,)?",
    ),
    "quoted": ending(
        rf"(?:he|she|they|{lex.any_of(lex.PEOPLE)}) (?:\w+ly |once |just )?"
        rf"(?:{_SAY}|posted|tweeted|texted|goes|replied|sent){_LISTENER}(?: this)? [:,](?: ¶)?",
        r"(?:quote|excerpt|article|interview|lyrics?|headline|tweet|(?:his|her) \w+) (?:\w+ )?:(?: ¶)?",
        r"(?:words (?:were|are)|i quote)(?: [:,])?",
    ),
    "negated": ending(
        rf"(?:not|never) (?:\w+ly |even |ever )?(?:say|said|saying|claim\w*|mean|like|true|sure){_THAT}",
        rf"not that|not because|i do not (?:believe|recall|remember){_THAT}",
        rf"(?:nor|neither|never)(?: {_AUXILIARY})?",
    ),
    "question": ending(rf"(?:[¶.,?:]|and|but|so|or|how|when|where) {_AUXILIARY}"),
}
# These only look like a frame: "not going to lie, I was...".
_IDLE_FRAME = ending(
    rf"(?:can imagine|not (?:going to |gonna )?(?:lie|lying|joking)|no (?:joke|lie)){_THAT}",
    rf"(?:no one|nobody) (?:believes|thinks){_THAT}",
    rf"(?:i am|just|by|with) (?:just |only )?saying{_THAT}",
)
_SUPPOSITION = phrase(
    r"^(?:(?:so|ok|okay|now|but|just|,) )*(?:suppose|imagine|hypothetically|what if|let us say|say i)"
)
_AWAITED = ending(r"when|once|until|after|before|as soon as|the (?:moment|second|minute|day)")
# Infinitives that did happen: "it took years to get diagnosed".
_ACCOMPLISHED = ending(
    r"(?:took|taken|waited|waiting so) ANY{1,8}to",
    r"(?:managed|happen|happened|went on|only|came|led|used|thought|quick|first) to",
    r"(?:was|were) (?:\w+ly )?able to",
    r"(?:lucky|fortunate|unlucky|glad|relieved|surprised|shocked|ashamed|embarrassed|relief|shock)"
    r" (?:enough )?(?:for me )?to",
)


def doubt_in_verbs(group: Words, after: Words) -> str | None:
    verbs = set(group)
    if verbs & lex.SELF_MADE:
        return "self_diagnosis"
    if verbs & lex.MISTAKEN:
        return "misdiagnosis"
    # "I was not diagnosed until 30" says that I was.
    clause = up_to(after, lex.CLAUSE_EDGES - {"until", "and"})
    is_late = verbs & {"was", "were", "did", "had", "got"} and "until" in clause
    if verbs & lex.NEGATORS and not is_late:
        return "negated"
    is_under_way = verbs & {"am", "is", "are"} and verbs & {"getting", "being"}
    return "hypothetical" if verbs & lex.MODALS or verbs & lex.HEDGES or is_under_way else None


def doubt_in_frame(before_subject: Words, group: Words) -> str | None:
    if ends_with(before_subject, _IDLE_FRAME):
        return None
    if first(group) in ("get", "am") and ends_with(before_subject, _AWAITED):
        return "hypothetical"
    if first(group) == "were" and "both" not in group and last(before_subject) != "and":
        return "hypothetical"
    sentence = back_to(before_subject, lex.SENTENCE_ENDS)
    if "but" not in sentence[1:] and _SUPPOSITION.match(" ".join(sentence)):
        return "hypothetical"
    return next((reason for reason, frame in _FRAMES.items() if ends_with(before_subject, frame)), None)


def is_accomplished(before_infinitive: Words) -> bool:
    return ends_with(before_infinitive, _ACCOMPLISHED)
