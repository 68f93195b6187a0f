"""The shapes that a mention takes: "was diagnosed", "diagnosed me", "diagnosed depression", "a diagnosis"."""

from typing import NamedTuple

from mindsift.models.claims.careful import lexicon as lex
from mindsift.models.claims.careful.illnesses import Named, is_taken_back, read_complement, read_list
from mindsift.models.claims.careful.mood import doubt_in_frame, doubt_in_verbs
from mindsift.models.claims.careful.people import (
    is_amateur,
    is_by_amateur,
    is_in_own_story,
    means_clinician,
    speaks_of_author,
)
from mindsift.models.claims.careful.phrases import (
    Words,
    first,
    has,
    has_verb,
    last,
    split_modifiers,
    split_verb_group,
    up_to,
)
from mindsift.models.claims.careful.subjects import doubt_about_deed, doubt_about_owner, doubt_about_patient

FORMS = lex.words("diagnosed diagnose diagnosing diagnosis dx")

_OTHER_OBJECTS = lex.PEOPLE | lex.words(
    "him her them you us his their your himself herself yourself themselves"
)
_COPULAS = lex.words("is was are were include includes included : being amended says")
_STAND_FOR_A_NOUN = lex.words("he she they who that")
_BEFORE_A_BARE_VERB = lex.words("let make help please before after when once until")


class Mention(NamedTuple):
    before: Words
    word: str
    after: Words


class Clause(NamedTuple):
    named: Named
    doubt: str | None
    """The reason, if any, why this is not the author's own diagnosis."""


def read_mention(before: Words, word: str, after: Words) -> Clause:
    named, doubt = _read_noun(before, after) if _is_noun(before, word, after) else _read_verb(before, after)
    if word == "diagnose" and has(before[-4:], _BEFORE_A_BARE_VERB) and last(before) not in ("got", "was"):
        doubt = doubt or "hypothetical"
    return Clause(named, doubt or ("not_a_clinician" if is_by_amateur(before, after) else None))


def _is_noun(before: Words, word: str, after: Words) -> bool:
    """By position where the spelling does not tell: "dx", or "I was diagnosis with"."""
    if word not in ("diagnosis", "dx"):
        return word == "diagnose" and last(before) in ("my", "a", "the", "official", "initial")
    has_determiner = last(split_modifiers(before)[0]) in lex.ARTICLES | lex.POSSESSIVES
    is_verbal = first(after) in ("me", "with") or (word == "dx" and first(after) not in _COPULAS | {"of"})
    is_verbal |= last(before) in ("recently", "newly", "officially") and first(after) in lex.AILMENTS
    return has_determiner or not is_verbal


def _read_verb(before: Words, after: Words) -> Clause:
    rest, group = split_verb_group(before)
    is_passive, following = has(group, lex.BE | lex.GET), first(after)
    if following == "myself" and not is_passive:
        return Clause(read_complement(after[1:]), "self_diagnosis")
    if following == "me" or (following in ("it", "this") and after[1:2] == ["as"] and not is_passive):
        return Clause(read_complement(after[1:]), _doubt_about_giver(before, after))
    if following == "my" and has(up_to(after[1:4], lex.PEOPLE), lex.AILMENTS):
        return Clause(read_list(after[1:], ""), _doubt_about_giver(before, after))

    named = read_complement(after)
    next_words = up_to(after[:3], lex.PREPOSITIONS | lex.AILMENTS)
    if not is_passive and has(up_to(next_words, lex.CLAUSE_EDGES), _OTHER_OBJECTS):
        return Clause(named, "other_person")
    # "My ADHD was diagnosed as depression" tells of a mistake.
    if has(next_words, lex.MISTAKEN) or (last(rest) == lex.ILLNESS and following == "as"):
        return Clause(named, "misdiagnosis")
    precedes_noun = named is not Named.NOTHING and lex.is_modifier(following) and not lex.is_adverb(following)
    doubt_about = _doubt_about_adjective if precedes_noun and not is_passive else doubt_about_patient
    return Clause(named, doubt_about(before, after))


def _doubt_about_giver(before: Words, after: Words) -> str | None:
    return doubt_about_deed(before, after) or ("not_a_clinician" if is_amateur(before) else None)


def _doubt_about_adjective(before: Words, after: Words) -> str | None:
    """What is called "diagnosed depression" is something that one has, or that a clinician did."""
    rest, group = split_verb_group(before)
    head, is_bare, clause = last(rest), not has_verb(group), up_to(after, lex.CLAUSE_EDGES)
    if head in lex.CLINICIANS or (is_bare and head in _STAND_FOR_A_NOUN and means_clinician(rest)):
        is_authors = has(before, lex.FIRST_PERSON) and speaks_of_author(before)
        return doubt_about_deed(before, after) if is_authors else "other_person"
    # A clinician's own words: "I have diagnosed depression in many patients".
    is_habit = "times" in clause or ("in" in clause and has(clause, _OTHER_OBJECTS))
    if head in ("i", "who") and (is_bare or is_habit):
        return "other_person"
    if is_bare and head in lex.SENTENCE_ENDS and has_verb(clause) and "been" not in clause:
        return "general_statement"
    if is_bare:
        before, modifiers = split_modifiers(before)
        if doubt := doubt_in_verbs(modifiers, after):
            return doubt
    if last(before) in lex.PREPOSITIONS | lex.ARTICLES | lex.POSSESSIVES:
        doubt = doubt_about_owner(before, after)
        return None if doubt == "general_statement" and is_in_own_story(before, after) else doubt
    return doubt_about_patient(before, after)


def _read_noun(before: Words, after: Words) -> Clause:
    rest, modifiers = split_modifiers(before)
    if has(modifiers, lex.AILMENTS):
        named = Named.CONDITION if _lists_condition(modifiers) else Named.OTHER
    else:
        named = read_complement(after, _COPULAS | {"of", "for", "as"})
    if doubt := doubt_in_verbs(modifiers, after):
        return Clause(named, doubt)
    if has(modifiers, lex.AMATEURS):
        return Clause(named, "not_a_clinician")
    is_heading = first(after) == ":" and last(rest) in lex.CLAUSE_EDGES
    is_result = last(rest) == "the" and first(after) in _COPULAS | {"came"}
    if is_heading or is_result:
        return Clause(named, doubt_in_frame(rest[:-1], []) if speaks_of_author(rest) else "other_person")
    doubt = doubt_about_owner(rest, after)
    return Clause(named, None if doubt == "general_statement" and is_in_own_story(before, after) else doubt)


def _lists_condition(modifiers: Words) -> bool:
    return lex.CONDITION in modifiers and not is_taken_back(modifiers[modifiers.index(lex.CONDITION) + 1 :])
