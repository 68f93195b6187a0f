"""Whether a clause is a statement about the author. Each function returns the reason why not, or None."""

from mindsift.models.claims.careful import lexicon as lex
from mindsift.models.claims.careful.elision import TAKE_A_GERUND, doubt_about_elided
from mindsift.models.claims.careful.mood import doubt_in_frame, doubt_in_verbs, is_accomplished
from mindsift.models.claims.careful.people import (
    describes_author,
    find_subject,
    means_clinician,
    speaks_of_author,
)
from mindsift.models.claims.careful.phrases import (
    Words,
    back_to,
    ending,
    ends_with,
    first,
    has,
    has_verb,
    last,
    split_modifiers,
    split_verb_group,
    up_to,
    without_determiner,
)

_RELATIVES = lex.words("who that")
_THINGS = lex.AILMENTS | lex.words("it which this mine")
_NO_SUBJECT = lex.CLAUSE_EDGES | _THINGS | TAKE_A_GERUND
_FACTIVE_VERBS = lex.words("remember recall regret mention mentioned admit admitted hated left")
_AUTHOR_AND_ANOTHER = ending(r"(?:me|i|myself) and (?:my )?ANY?\w+", r"both of us")
# Phrases after which a run-on sentence goes on about the same person.
_LEAD_IN = ending(
    rf"(?:to|saw|see|seen|visited|at|in|from) (?:(?:a|an|the|my) )?(?:\w+ )?{lex.any_of(lex.CLINICIANS)}",
    r"(?:came|walked|signed) (?:out|away|home|back|off)|(?:to|in) (?:therapy|rehab)|\d+(?: ?[mf])?",
    r"left|here|background|context|source|edit|update|ps|btw|fyi|tbh|guess who",
    r"yes|yeah|yea|ya|yep|yup|same|lol|lmao|hi|hey|hello|ok|okay|welp|ugh|oh|wow|haha|sorry|anyways",
    r"(?:after|for|within) ANY{0,5}(?:years?|months?|weeks?|tests|testing|attempt|breakdown)",
)
_OWN_EXPERIENCE = ending(r"my (?:\w+ )?(?:experiences?|story|journey)(?: of| with)?")
_HAVE_IT_DONE = ending(r"(?:get|got|gotten|getting|had|have) my")
_LATER_IN_A_PHRASE = ending(r"(?:diagnosis|an? <illness>) (?:and|,)", r"(?:list|history) of")
TREATED_FOR = ending(
    r"(?:on|take|taking|took|medicated|treated|therapy|treatment|meds|medication) ANY{0,3}for"
)


def doubt_about_patient(before: Words, after: Words) -> str | None:
    """For a verb whose subject is the one who is ill: "was diagnosed", "have a diagnosis", "suffer from"."""
    rest, group = split_verb_group(before)
    if doubt := doubt_in_verbs(group, after):
        return doubt
    head = last(rest)
    if head == "i" or (head == "we" and {"both", "all"} & set(group)):
        return doubt_in_frame(rest[:-1], group)
    if head == "me" and first(group) not in ("was", "is", "has", "had", "got"):
        return doubt_about_deed(rest[:-1], after)
    if head == "to":
        return doubt_about_elided(rest[:-1], [], after) if is_accomplished(rest) else "hypothetical"
    if head in lex.AILMENTS and ends_with(owner := split_modifiers(rest)[0], _HAVE_IT_DONE):
        return doubt_about_deed(owner[:-1], after)
    if head == "it" and last(rest[:-1]) in lex.GET and not has_verb(group):
        return doubt_about_deed(rest[:-1], after)
    if "since" in group and not has_verb(group) and head not in lex.PEOPLE:
        return doubt_about_elided([*rest, "since"], [], after)
    if head in _FACTIVE_VERBS:
        return doubt_about_patient(rest[:-1], after)
    if head in lex.NEGATORS:
        return "negated"
    if ends_with(rest, _OWN_EXPERIENCE) and first(group) in ("being", "getting"):
        return None
    if head == "my" or _includes_author(rest, group) or _introduces_author(rest, after):
        return None
    # "I" never takes these forms, but "my depression" and "it" do.
    if first(group) in ("is", "has", "are", "were", "gets") and head not in _THINGS:
        return "other_person"
    if head == "for" and first(group) in ("being", "having"):
        return doubt_about_elided(rest, [], after)
    if head not in _RELATIVES and (head in _NO_SUBJECT or ends_with(rest, _LEAD_IN)):
        return doubt_about_elided(rest, group, after)
    return "hypothetical" if {"being", "getting"} & set(group[:1]) else "other_person"


def doubt_about_deed(before: Words, after: Words) -> str | None:
    """For a verb done to the author, whoever did it: "diagnosed me", "gave me", "got me diagnosed"."""
    rest, group = split_verb_group(before)
    if doubt := doubt_in_verbs(group, after):
        return doubt
    head = last(rest)
    if head == "to":
        return None if is_accomplished(rest) else "hypothetical"
    if head in lex.SUBJECT_PRONOUNS:
        return doubt_in_frame(rest[:-1], group)
    if head in lex.CLAUSE_EDGES:
        sentence = back_to(rest, lex.SENTENCE_ENDS)
        subject = find_subject(sentence, lex.CLINICIANS)
        return None if subject is None else doubt_in_frame(without_determiner(sentence[:subject]), [])
    if {"no", "none", "nobody", "neither", "without"} & set(back_to(rest[-4:], lex.CLAUSE_EDGES)):
        return "negated"
    if head in ("stop", "quit", "of", "about", "from"):
        return "hypothetical"
    if head in lex.PEOPLE:
        rest = rest[:-1]
    cuts = range(len(split_modifiers(rest)[0]), len(rest) + 1)
    return next(filter(None, (doubt_in_frame(without_determiner(rest[:cut]), []) for cut in cuts)), None)


def doubt_about_owner(before: Words, after: Words) -> str | None:
    """For a noun, from its determiner and what governs it: "my", "have a", "gave me a", "with a"."""
    determiner, governor = last(before), without_determiner(before)
    if determiner in lex.NEGATORS or determiner == "any" or last(governor) in lex.NEGATORS - {"not"}:
        return "negated"
    if determiner == "my" and last(governor) in lex.GET:
        return doubt_about_deed(governor, after)
    if determiner == "my":
        return doubt_in_frame(governor, [])
    if determiner in lex.POSSESSIVES:
        # "Her diagnosis" may be the one that my doctor gave.
        is_clinicians = determiner != "your" and means_clinician(before) and speaks_of_author(before)
        return None if is_clinicians and has([*before, *after], lex.FIRST_PERSON) else "other_person"
    if describes_author(before):
        return None
    if last(governor) == "me":
        return doubt_about_deed(governor[:-2], after)
    if last(governor) in ("with", "from"):
        opens_clause = last(governor[:-1]) in lex.CLAUSE_EDGES
        return doubt_about_patient([*governor[:-1], "having"] if opens_clause else governor[:-1], after)
    if ends_with(governor, _LATER_IN_A_PHRASE):
        return doubt_about_owner(split_modifiers(governor[:-1])[0], after)
    if ends_with(governor, TREATED_FOR):
        return doubt_about_elided(governor, ["have"], after)
    if last(governor) in TAKE_A_GERUND:
        return doubt_about_patient(governor, after) if speaks_of_author(governor) else "other_person"
    _, group = split_verb_group(governor)
    if (lex.HAVE | lex.GET | lex.HOLDING_VERBS | {"am"}) & set(group):
        return doubt_about_patient(governor, after)
    return "general_statement"


def _includes_author(subject: Words, group: Words) -> bool:
    """As in "Me and my sister were"."""
    return bool({"were", "have", "are", "both"} & set(group)) and ends_with(subject, _AUTHOR_AND_ANOTHER)


def _introduces_author(before: Words, after: Words) -> bool:
    """As in "I am someone who was diagnosed" and "Guy diagnosed with depression here"."""
    if describes_author(before[:-1] if last(before) in _RELATIVES else before):
        return True
    subject = back_to(before, lex.SENTENCE_ENDS)
    is_bare = all(word in ("a", "another", "who", "that") or lex.is_modifier(word) for word in subject)
    return is_bare and last(up_to(after, lex.CLAUSE_EDGES - {"and"})) == "here" and "?" not in after[:8]
