"""Who the people in a passage are."""

from collections.abc import Iterator

from mindsift.models.claims.careful import lexicon as lex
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

OTHERS = lex.PEOPLE | lex.words("he she they you his her their your him them")

_LAYPEOPLE = lex.PEOPLE - lex.words("someone somebody lady guy woman man person people")
_VISITS = lex.words("appointment consultation call assessment")
_SYMPTOM_CHECKERS = lex.words("webmd quiz quizzes buzzfeed")
_NOT_IN_A_DESCRIPTION = lex.PREPOSITIONS | lex.POSSESSIVES | lex.SUBJECT_PRONOUNS | lex.CLAUSE_EDGES - {","}
_INTRODUCTION = r"(?:i am|i was|[¶.,] (?:am|being)|(?<!such )(?<!same )as|(?:coming|it|this|is|[¶.,]) from)"
_SOMEONE = r"(?:an?|another|someone|somebody|one of (?:those|the|them)|\d+\w*)"
# In "a nurse treating veterans", the last noun is not the author.
_DESCRIPTION = rf"(?: (?!{lex.any_of(_NOT_IN_A_DESCRIPTION)}(?!\S)|\w+ing \w+(?:s|en|le)$)\S+){{0,6}}"
_SELF_DESCRIPTION = ending(
    rf"(?:{_INTRODUCTION} (?:\w+ly |also |just )?{_SOMEONE}|[¶.] \d\d[mf]?){_DESCRIPTION}", r"those of us"
)
_AUTHOR_TOO = ending(r"(?:so|as) (?:was|am|have) i", r"i (?:was|am|have been) too")
_MADE = ending(
    r"(?:after|since|because(?: of)?|(?:led|leading) to|resulted in|hence|came with) (?:an?|the)",
    r"(?:have|had) ANY{0,4}<illness> (?:, )?(?:and|plus|,) an?",
)
_EARLIER = lex.words("previous prior old existing recent earlier")
_NOT_A_STORY = OTHERS - lex.PEOPLE - {"they"} | lex.MODALS | lex.words("if ? whether")


def describes_author(words: Words) -> bool:
    """Whether the words end in a phrase like "I am a young man" or "as someone"."""
    return ends_with(words, _SELF_DESCRIPTION)


def includes_author_too(after: Words) -> bool:
    """As in "My twin was diagnosed with it, and so was I"."""
    return ends_with(up_to(after, lex.SENTENCE_ENDS), _AUTHOR_TOO)


def speaks_of_author(before: Words) -> bool:
    """Whether the last person spoken of, clinicians aside, is the author. True if nobody was."""
    for position in reversed(range(len(before))):
        word = before[position]
        if word in lex.PEOPLE:
            return describes_author(before[: position + 1])
        if word in lex.FIRST_PERSON:
            return True
        if word in OTHERS and not means_clinician(before[:position]):
            return False
    return True


def is_in_own_story(before: Words, after: Words) -> bool:
    """Whether "a diagnosis" is one that was made, in a passage about the author: "after a diagnosis of"."""
    lead, sequel = back_to(before, lex.SENTENCE_ENDS), up_to(after, lex.SENTENCE_ENDS)
    if has([*lead, *sequel], _NOT_A_STORY) or has(lead, lex.PEOPLE) or not speaks_of_author(before):
        return False
    is_past = ends_with(split_modifiers(before)[0], _MADE) or has(before[-4:], _EARLIER) or "had" in sequel
    return is_past and has([*before[-25:], *after[:25]], lex.FIRST_PERSON)


def means_clinician(before_pronoun: Words) -> bool:
    nouns = (word for word in reversed(before_pronoun) if word in lex.PEOPLE or word in lex.CLINICIANS)
    return next(nouns, "") in lex.CLINICIANS


def is_amateur(before_verb: Words) -> bool:
    """Whether the verb's subject is a relative, a website or the like."""
    rest, _ = split_verb_group(before_verb)
    subject = set(back_to(rest[-3:], lex.CLAUSE_EDGES))
    is_layperson = last(rest) == "i" or (last(rest) in _LAYPEOPLE and not subject & lex.CLINICIANS)
    return is_layperson or bool(subject & lex.AMATEURS)


def is_by_amateur(before: Words, after: Words) -> bool:
    """Whether a quiz or a website gave the diagnosis, or the clause goes on "by my friends"."""
    lead = set(back_to(before[-12:], lex.SENTENCE_ENDS | {"but", "so", "before", "later"}))
    if lead & _SYMPTOM_CHECKERS and not lead & lex.CLINICIANS:
        return True
    clause = up_to(after, lex.SENTENCE_ENDS | lex.SUBJECT_PRONOUNS | {",", "but"})
    for position, word in enumerate(clause):
        if word == "and" and has_verb(clause[position + 1 : position + 3]):
            break
        if word in ("by", "from", "via", "according", "using"):
            source = set(up_to(clause[position + 1 : position + 5], lex.CLAUSE_EDGES))
            amateurs = lex.AMATEURS | _LAYPEOPLE if word == "by" else lex.AMATEURS
            if source & amateurs and not source & (lex.CLINICIANS - {"dr"} | _VISITS):
                return True
    return False


def find_subject(sentence: Words, nouns: frozenset[str] = lex.PEOPLE) -> int | None:
    """Where the subject is that a later verb would share: the nearest, and in a main clause if one is."""
    subjects = sorted(_subjects(sentence, nouns), key=lambda subject: (subject[1], -subject[0]))
    return subjects[0][0] if subjects else None


def _subjects(sentence: Words, nouns: frozenset[str]) -> Iterator[tuple[int, bool]]:
    """The position of each person who is a subject, and whether their clause is subordinate."""
    for position, word in enumerate(sentence):
        before, after = sentence[:position], sentence[position + 1 :]
        if word in lex.SUBJECT_PRONOUNS:
            treats_author = word != "i" and (means_clinician(before) or (word == "they" and "me" in after))
            is_subject = last(before) in lex.CLAUSE_EDGES if word == "you" else True
            is_subject &= not treats_author or nouns is lex.CLINICIANS
        elif word in nouns:
            before, verbs = split_verb_group(without_determiner(split_modifiers(before)[0]))
            opens_clause = last(before) in lex.CLAUSE_EDGES and not has_verb(verbs)
            is_listed = first(after) in ("and", "here") or (first(after) == "," and last(before) == ",")
            is_listed |= after[:2] == [",", "and"]
            is_subject = (opens_clause and not is_listed) or first(after) in lex.AUXILIARIES | {"who", "that"}
            is_subject &= not describes_author(sentence[: position + 1])
        else:
            continue
        if is_subject:
            yield position, last(before) in lex.SUBORDINATORS - {"if", "that"} or last(before) in lex.PEOPLE
