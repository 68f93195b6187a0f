"""A diagnosis that names no illness may be of a condition told of just before it or just after."""

from mindsift.models.claims.careful import lexicon as lex
from mindsift.models.claims.careful.elision import doubt_about_elided
from mindsift.models.claims.careful.illnesses import PORTION, Named, is_subject, is_taken_back, read_list
from mindsift.models.claims.careful.mood import doubt_in_frame
from mindsift.models.claims.careful.people import speaks_of_author
from mindsift.models.claims.careful.phrases import (
    Words,
    back_to,
    ending,
    ends_with,
    first,
    has,
    has_verb,
    last,
    phrase,
    split_modifiers,
    split_verb_group,
    up_to,
    without_determiner,
)
from mindsift.models.claims.careful.subjects import TREATED_FOR, doubt_about_patient

_SENTENCES_BACK = 3
_LONGEST_LEAD = 25
_REVEALS = r"(?:(?:it )?turn(?:s|ed) out|ANY{1,2}(?:says|said|told me|confirmed))(?: that| ,)?"
_ANSWER = ending(
    rf"(?:[.,;:¶(]|and)(?: {_REVEALS})?(?: (?:\w+ly )?(?:it is|it was|i have got|i have|i had|to be))?"
)
_REVEALED = ending(rf"{_REVEALS} (?:to be|it is|it was)", r"[¶.,] it (?:is|was)")
_STRUGGLE = ending(r"(?:problems?|issues?|history|trouble|experience|(?:my|a) (?:battle|struggle)s?) with")
_HAS_IT = phrase(r"i (?:have |also )?(?:have|had|(?:suffer|struggl|liv|deal)\w* (?:from|with)) it")
_SUSPECTED = ending(
    r"(?:suspect\w*|might|may|maybe|possibl[ey]|probabl[ey]|likely|potential\w*|undiagnosed|whether|wonder\w*"
    r"|(?:test|screen|assess|evaluat|check)\w+ for|(?:think|thinks|believe) (?:that )?i (?:have|am)|if"
    r"|(?:do|could) i have|not|never|no|ruled out|(?:traits|symptoms|signs|history) of) ANY{0,3}<condition>",
    rf"(?:he|she|his|her|(?:my|our) (?:\S+ )?{lex.any_of(lex.PEOPLE)})"
    r" (?:(?!i |my |me )ANY){0,4}<condition>",
)
_JOIN = r"(?:\d )?(?:,|and|, and|¶)"
_LISTED = phrase(
    rf"<illness> (?:{_JOIN} (?:[a-z]+ )?)?<condition>",
    rf"<condition> (?:<illness> )?{_JOIN} (?:[a-z]+ )?<illness>",
)
_LEAVES_THE_LIST = (
    (lex.NEGATORS | lex.HEDGES | lex.MODALS | lex.PEOPLE | lex.SELF_MADE)
    | lex.SUBJECT_PRONOUNS
    | lex.words("but though although because if think suspect undiagnosed ?")
)
_JOINS = lex.words(", and ¶ ( )")
_OPEN_A_LIST = lex.words(". : ; with are")
_CONSEQUENCE = lex.words("since after because when once following")


def is_named_nearby(before: Words, after: Words, named: Named, is_mood: bool) -> bool:
    is_symptom = is_mood and named is Named.NOTHING and has([*before, *after], lex.SIGNS_OF_ANOTHER)
    sentences = 1 if is_symptom else _SENTENCES_BACK
    ends = [position for position, word in enumerate(before) if word in lex.SENTENCE_ENDS]
    recent = before[ends[-sentences] + 1 :] if len(ends) >= sentences else before
    spots = [position for position, word in enumerate(recent) if word in lex.CONDITIONS]
    if lex.ILLNESS in up_to(after, lex.CLAUSE_EDGES):
        return False
    if named is Named.PRONOUN or (spots and _HAS_IT.search(" ".join(recent[spots[-1] :]))):
        return bool(spots) and lex.ILLNESS not in _beyond_list(recent[spots[-1] :])
    if recent[-2:] == [lex.CONDITION, "("] and has(recent, lex.FIRST_PERSON):
        return speaks_of_author(recent)
    if any(_is_authors(recent[:spot], recent[spot:]) for spot in spots):
        return True
    return lex.ILLNESS not in recent and _is_answered(after)


def is_listed_after(after: Words, named: Named) -> bool:
    """Whether a list of illnesses follows at a distance: "They gave me a diagnosis. Gout, OCD and PTSD"."""
    lead = up_to(after, frozenset({lex.CONDITION}))
    if len(lead) >= min(len(after), _LONGEST_LEAD) or has(lead, _LEAVES_THE_LIST):
        return False
    opener = next((word for word in reversed(lead) if word not in _JOINS and not lex.is_modifier(word)), ":")
    if opener not in _OPEN_A_LIST:
        return False
    if sum(word in lex.SENTENCE_ENDS for word in up_to(lead, lex.AILMENTS)) > 1:
        return False
    if named is Named.OTHER and has(lead, lex.SENTENCE_ENDS - {lex.LINE_BREAK}) and "also" not in lead:
        return False
    at = len(lead)
    is_set_off = not is_subject(after[at + 1 :]) and not is_taken_back(after[at + 1 :])
    return is_set_off and is_in_list(after, at) and not is_doubtful(after, at)


def is_in_list(words: Words, at: int) -> bool:
    return bool(_LISTED.search(" ".join(words[max(0, at - 4) : at + 5])))


def is_doubtful(words: Words, at: int) -> bool:
    """Whether the condition named at this position is only suspected, or is someone else's."""
    return ends_with(words[max(0, at - _LONGEST_LEAD) : at + 1], _SUSPECTED)


def _is_authors(before: Words, onwards: Words) -> bool:
    """Whether the condition that starts `onwards` is the author's own, and the only illness in play."""
    rest, modifiers = split_modifiers(before)
    if ends_with(rest, PORTION):
        rest = without_determiner(split_modifiers(rest[:-1])[0])
    if ends_with(rest, _STRUGGLE):
        rest = without_determiner(split_modifiers(rest[:-2])[0]) if "my" not in rest[-4:] else ["my"]
    beyond = _beyond_list(onwards)
    # In "depression (diagnosed)" no other illness can be meant.
    is_adjacent = lex.ILLNESS not in onwards and len(split_verb_group(beyond)[0]) <= 2 and "i" not in beyond
    if (lex.ILLNESS in [*rest, *beyond] and not is_adjacent) or lex.HEDGES & set(modifiers):
        return False
    if ends_with(rest, TREATED_FOR):
        return doubt_about_elided(rest, [], []) is None
    is_same_sentence = not lex.SENTENCE_ENDS & set(onwards)
    # "I have had depression since I was diagnosed" tells of some other diagnosis.
    if is_same_sentence and _CONSEQUENCE & set(back_to(beyond, lex.words(", and but ("))):
        return False
    if onwards[0] == lex.CONDITION_ADJECTIVE and not is_same_sentence and "clinically" not in modifiers:
        return False
    if last(rest) == "my":
        return True
    if ends_with(rest, _REVEALED):
        return doubt_in_frame(rest[:-2], []) is None
    if last(rest[:-1]) in ("it", "that", "this"):
        return False
    if last(rest) in lex.SENTENCE_ENDS:
        return first(beyond) in ("here", ",", "(", ".", lex.LINE_BREAK)
    if last(rest) in ("with", "from"):
        return doubt_about_patient(rest[:-1], []) is None
    return last(rest) in lex.AUXILIARIES | lex.HOLDING_VERBS and doubt_about_patient(rest, []) is None


def _is_answered(after: Words) -> bool:
    """As in "I got my diagnosis today. It is depression"."""
    lead = up_to(after, lex.AILMENTS)
    if len(lead) >= min(len(after), _LONGEST_LEAD) or sum(word in lex.SENTENCE_ENDS for word in lead) > 1:
        return False
    rest, _ = split_modifiers(lead)
    clause = up_to(after[len(lead) :], lex.SENTENCE_ENDS | lex.SUBJECT_PRONOUNS | lex.SUBORDINATORS)
    if last(rest) in lex.CLAUSE_EDGES and has_verb(clause):
        return False
    return ends_with(rest, _ANSWER) and read_list(after[len(rest) :], "") is Named.CONDITION


def _beyond_list(words: Words) -> Words:
    """The words after the list of illnesses that opens `words`."""
    end = 1
    for position, word in enumerate(words):
        if word in lex.AILMENTS:
            end = position + 1
        elif word not in (",", "and", "(", ")") and not lex.is_modifier(word):
            break
    return words[end:]
