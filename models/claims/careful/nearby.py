"""A diagnosis that names no illness may be of a condition told of just before it or just after."""

from mindsift.models.claims.careful import lexicon as lex
from mindsift.models.claims.careful.elision import doubt_about_elided
from mindsift.models.claims.careful.illnesses import PORTION, Named, read_list
from mindsift.models.claims.careful.mood import doubt_in_frame
from mindsift.models.claims.careful.phrases import (
    Words,
    back_to,
    ending,
    ends_with,
    first,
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
_CONSEQUENCE = lex.words("since after because when once following")


def is_named_nearby(before: Words, after: Words, named: Named) -> bool:
    ends = [position for position, word in enumerate(before) if word in lex.SENTENCE_ENDS]
    recent = before[ends[-_SENTENCES_BACK] + 1 :] if len(ends) >= _SENTENCES_BACK else before
    spots = [position for position, word in enumerate(recent) if word in lex.CONDITIONS]
    if lex.ILLNESS in up_to(after, lex.CLAUSE_EDGES):
        return False
    if named is Named.PRONOUN or (spots and _HAS_IT.search(" ".join(recent[spots[-1] :]))):
        return bool(spots) and lex.ILLNESS not in _beyond_list(recent[spots[-1] :])
    if any(_is_authors(recent[:spot], recent[spot:]) for spot in spots):
        return True
    return lex.ILLNESS not in recent and _is_answered(after)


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
