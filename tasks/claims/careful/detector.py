"""Each use of the word "diagnose" is read as a clause: with what, who, and whether it is asserted."""

from mindsift.tasks.claims.careful import lexicon as lex
from mindsift.tasks.claims.careful.illnesses import Named, named_nearby, names_exception, read_list
from mindsift.tasks.claims.careful.mood import doubt_in_frame, doubt_in_verbs
from mindsift.tasks.claims.careful.phrases import (
    Words,
    back_to,
    first,
    last,
    split_modifiers,
    split_verb_group,
    up_to,
)
from mindsift.tasks.claims.careful.prose import ProseReader
from mindsift.tasks.claims.careful.retractions import retraction
from mindsift.tasks.claims.careful.subjects import (
    doubt_about_deed,
    doubt_about_patient,
    is_amateur,
    means_clinician,
    speaks_of_author,
)
from mindsift.tasks.claims.conditions import Condition
from mindsift.tasks.claims.verdict import Verdict

# Words read on each side of a mention. The bound keeps the time linear in the length of a post.
WINDOW = 70

_FORMS = lex.words("diagnosed diagnose diagnosing diagnosis dx")
_OTHER_OBJECTS = lex.PEOPLE | lex.words(
    "him her them you us his their your himself herself yourself themselves"
)
_COPULAS = lex.words("is was are were include includes included : being")

Reading = tuple[Named, str | None]
"""What a mention names, and the reason, if any, why it is not the author's own diagnosis."""


class CarefulDetector:
    def __init__(self, condition: Condition) -> None:
        self._reader = ProseReader(condition)

    def __call__(self, text: str) -> Verdict:
        words = self._reader.words(text)
        reasons = []
        for position, word in enumerate(words):
            if word in _FORMS:
                before, after = (
                    words[max(0, position - WINDOW) : position],
                    words[position + 1 : position + WINDOW],
                )
                verdict = _judge_mention(before, word, after)
                if verdict.accepted:
                    return verdict
                reasons.append(verdict.reason)
        if not reasons:
            return Verdict(False, "quoted" if lex.QUOTATION in words else "no_diagnosis")
        return Verdict(False, min(reasons, key=lambda reason: reason == "other_condition"))


def _judge_mention(before: Words, word: str, after: Words) -> Verdict:
    if not lex.CONDITIONS & {*before, *after}:
        return Verdict(False, "other_condition")
    named, doubt = (_read_noun if _is_noun(before, word, after) else _read_verb)(before, after)
    if named is Named.OTHER and doubt == "negated" and names_exception(after):
        named, doubt = Named.CONDITION, None
    if named is Named.OTHER or (named is not Named.CONDITION and not named_nearby(before, after, named)):
        return Verdict(False, "other_condition")
    if doubt := doubt or retraction(after):
        return Verdict(False, doubt)
    return Verdict(True, "own_diagnosis" if named is Named.CONDITION else "own_diagnosis_named_nearby")


def _is_noun(before: Words, word: str, after: Words) -> bool:
    """By position where the spelling does not tell: "dx", or "I was diagnosis with"."""
    if word not in ("diagnosis", "dx"):
        return False
    has_determiner = last(split_modifiers(before)[0]) in lex.ARTICLES | lex.POSSESSIVES
    is_verbal = first(after) in ("me", "with") or (word == "dx" and first(after) not in _COPULAS | {"of"})
    return has_determiner or not is_verbal


def _read_verb(before: Words, after: Words) -> Reading:
    rest, group = split_verb_group(before)
    patient = first(after)
    if patient in ("me", "myself") or (patient == "my" and lex.AILMENTS & set(up_to(after[1:4], lex.PEOPLE))):
        named = read_list(after[1:], "") if patient == "my" else _read_complement(after[1:])
        if patient == "myself" and not lex.BE & set(group):
            return named, "self_diagnosis"
        if patient == "myself":
            return named, doubt_about_patient(before, after)
        return named, doubt_about_deed(before) or ("not_a_clinician" if is_amateur(before) else None)
    is_passive = bool((lex.BE | lex.GET) & set(group))
    if patient in _OTHER_OBJECTS and not is_passive:
        return _read_complement(after[1:]), "other_person"
    named = _read_complement(after)
    if _by_amateur(after):
        return named, "not_a_clinician"
    has_direct_object = lex.is_modifier(patient) and not lex.is_adverb(patient) and named is not Named.NOTHING
    if has_direct_object and not is_passive:
        return named, _doubt_about_adjective(before, after)
    return named, doubt_about_patient(before, after)


def _doubt_about_adjective(before: Words, after: Words) -> str | None:
    """ "Diagnosed depression" is something that one has, or something that a clinician did."""
    rest, group = split_verb_group(before)
    if (
        last(rest) in lex.CLINICIANS
        or last(rest) in ("he", "she", "they", "who")
        and means_clinician(rest)
        and not lex.HAVE & set(group)
    ):
        is_authors = lex.FIRST_PERSON & set(before) and speaks_of_author(before)
        return doubt_about_deed(before) if is_authors else "other_person"
    clause = up_to(after, lex.CLAUSE_EDGES)
    if last(rest) == "i" and (not any(map(lex.is_verb, group)) or "in" in clause):
        return "other_person"
    if last(rest) in lex.SENTENCE_ENDS and any(map(lex.is_verb, clause)) and not any(map(lex.is_verb, group)):
        return "general_statement"
    if last(rest) in lex.PREPOSITIONS | lex.ARTICLES:
        return doubt_in_verbs(group) or _doubt_about_owner(rest, after)
    return doubt_about_patient(before, after)


def _read_noun(before: Words, after: Words) -> Reading:
    rest, modifiers = split_modifiers(before)
    if lex.AILMENTS & set(modifiers):
        named = Named.CONDITION if lex.CONDITION in modifiers else Named.OTHER
    else:
        named = _read_complement(after, lex.words("of for as") | _COPULAS)
    if doubt := doubt_in_verbs(modifiers):
        return named, doubt
    if lex.AMATEURS & set(modifiers) or _by_amateur(after):
        return named, "not_a_clinician"
    is_heading = first(after) == ":" and last(rest) in lex.CLAUSE_EDGES
    is_result = last(rest) == "the" and first(after) in _COPULAS | {"came"}
    if is_heading or is_result:
        return named, doubt_in_frame(rest[:-1], []) if speaks_of_author(rest) else "other_person"
    return named, _doubt_about_owner(rest, after)


def _doubt_about_owner(before: Words, after: Words) -> str | None:
    """For a noun phrase, from its determiner and what governs it: "my", "have a", "gave me a", "with a"."""
    determiner = last(before)
    if determiner in lex.NEGATORS or determiner == "any":
        return "negated"
    if determiner == "my":
        governor = before[:-1]
        return doubt_about_deed(governor) if last(governor) in lex.GET else doubt_in_frame(governor, [])
    if determiner in lex.POSSESSIVES:
        is_clinicians = (
            means_clinician(before) and lex.FIRST_PERSON & set(before) and speaks_of_author(before)
        )
        return None if is_clinicians and determiner != "your" else "other_person"
    governor = before[:-1] if determiner in lex.ARTICLES else before
    if last(governor) == "me":
        return doubt_about_deed(governor[:-2])
    if last(governor) in ("with", "from"):
        return (
            doubt_about_patient(governor[:-1], after)
            if last(governor[:-1]) not in lex.CLAUSE_EDGES
            else doubt_about_patient([*governor[:-1], "having"], after)
        )
    if last(governor) in lex.NEGATORS:
        return "negated"
    _, group = split_verb_group(governor)
    if (
        (lex.HAVE | lex.GET | lex.HOLDING_VERBS) & set(group)
        or last(governor) in ("after", "since", "following", "despite")
        or group[-1:] == ["am"]
    ):
        return doubt_about_patient(governor, after)
    return "general_statement"


def _read_complement(after: Words, linkers: frozenset[str] = lex.words("with as for :")) -> Named:
    """Find the "with" that belongs to the diagnosis, past any "in May by my doctor", and read its list."""
    position = 0
    while position < min(len(after), 16):
        word, following = after[position], after[position + 1 :]
        is_duration = word == "for" and not lex.AILMENTS & set(following[:2])
        if (
            word in linkers
            and not is_duration
            and not (word == "as" and first(following) in lex.SUBJECT_PRONOUNS)
        ):
            return read_list(following, word)
        if (
            word in lex.AILMENTS
            and all(map(lex.is_modifier, after[:position]))
            or word in lex.AILMENTS
            and position == 1
            and after[0] in lex.ARTICLES
        ):
            return read_list(after, "")
        if word == "(" and first(following[len(aside := up_to(following, frozenset(")"))) + 1 :]) in linkers:
            position += len(aside) + 1
        elif word == "," and (
            first(following) in linkers | lex.PREPOSITIONS | {"after"} or lex.is_adverb(first(following))
        ):
            pass
        elif (
            word in lex.CLAUSE_EDGES - {"after"}
            or word in lex.SUBJECT_PRONOUNS
            or (lex.is_verb(word) and word != "came")
        ):
            break
        position += 1
    return Named.NOTHING


def _by_amateur(after: Words) -> bool:
    clause = up_to(after, lex.SENTENCE_ENDS | lex.SUBJECT_PRONOUNS | {",", "but"})
    for position, word in enumerate(clause):
        source = set(up_to(clause[position + 1 : position + 5], lex.CLAUSE_EDGES))
        laypeople = lex.AMATEURS | lex.PEOPLE - {"someone", "somebody"} if word == "by" else lex.AMATEURS
        if (
            word in ("by", "from", "via", "according")
            and source & laypeople
            and not source & lex.CLINICIANS - {"dr"}
        ):
            return True
    return False
