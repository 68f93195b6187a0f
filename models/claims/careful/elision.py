"""Clauses with no subject of their own: they share an earlier one, or drop "I" as a diary does."""

from mindsift.models.claims.careful import lexicon as lex
from mindsift.models.claims.careful.mood import doubt_in_frame
from mindsift.models.claims.careful.people import OTHERS, find_subject, speaks_of_author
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
    up_to,
)

TAKE_A_GERUND = lex.words("after since before upon despite until following from when")

_GERUNDS = lex.words("being getting having receiving once")
_THEIRS = lex.words("him his her their your")
_APPOSITION = ending(rf"{lex.any_of(lex.POSSESSIVES)} ANY?{lex.any_of(lex.PEOPLE)} ,")
_DEPARTURES = lex.words("died passed left dumped divorced")
_CIRCUMSTANCES = lex.words("things life everything school college work grades shit")
_NEVER_WENT = phrase(
    r"^ANY{0,2}(?:never|not) ANY?(?:saw|seen|see|went|gone|go|been to|bothered) ANY{0,5}and$"
)


def doubt_about_elided(before: Words, group: Words, after: Words) -> str | None:
    """The reason, if any, why the unspoken subject is not the author or the clause not asserted."""
    sentence, remainder = back_to(before, lex.SENTENCE_ENDS), up_to(after, lex.SENTENCE_ENDS)
    is_command = first(group) in ("get", "be") and not {"i", "me"} & set(sentence)
    # "(get diagnosed in May)" is still to come.
    is_command |= first(group) == "get" and last(before) == "("
    if is_command or last(before) in ("if", "unless"):
        return "hypothetical"
    is_gerund = first(group) in _GERUNDS or last(before) in TAKE_A_GERUND
    subject = find_subject(sentence)
    opens_clause = last(before) in (",", "but", "because", "that") and group[:2] != ["having", "been"]
    if is_gerund and (subject is None or opens_clause):
        return _doubt_about_opening_phrase(remainder, opener=last(before))
    if not has_verb(group) and ends_with(before, _APPOSITION):
        return "other_person"
    if not has_verb(group) and last(before) == "(":
        # An aside is about whoever was named just before it.
        if has(before[-4:], lex.PEOPLE) and not speaks_of_author(before):
            return "other_person"
        if subject is not None and sentence[subject] == "we":
            return None
    if subject is not None:
        return _doubt_about_shared_subject(sentence, subject, group)
    if has(sentence, _THEIRS) or (not sentence and _names_another_subject(remainder)):
        return "other_person"
    if has([*sentence, *remainder], lex.FIRST_PERSON):
        return None
    if first(after[len(remainder) :]) == "?" and "," not in remainder:
        return "question"
    if {"his", "her"} & set(remainder) or _opens_with_a_name(sentence):
        return "other_person"
    return None if _was_speaking_of_author(before[: len(before) - len(sentence)]) else "other_person"


def _opens_with_a_name(sentence: Words) -> bool:
    """As in "Emma saw a doctor and got diagnosed"."""
    word = first(sentence)
    is_known = lex.is_adverb(word) or word in _CIRCUMSTANCES or word in lex.AILMENTS
    return last(sentence) == "and" and lex.is_modifier(word) and not is_known and lex.is_verb(sentence[1])


def _was_speaking_of_author(earlier: Words) -> bool:
    """False if the last sentence with a subject was about one other person who is still in the story."""
    while earlier:
        sentence = back_to(earlier[:-1], lex.SENTENCE_ENDS)
        if (subject := find_subject(sentence)) is not None:
            is_individual = sentence[subject] in ("he", "she") or has(sentence[:subject], lex.POSSESSIVES)
            is_departed = first(sentence[subject + 1 :]) in _DEPARTURES
            return sentence[subject] == "i" or is_departed or not is_individual
        if lex.FIRST_PERSON & set(sentence):
            break
        earlier = earlier[: -len(sentence) - 1]
    return True


def _doubt_about_shared_subject(sentence: Words, subject: int, group: Words) -> str | None:
    between = sentence[subject + 1 :]
    if sentence[subject] != "i":
        # In "My wife left, lost my job, got diagnosed", the list has already changed subject.
        triples = zip(between, between[1:], between[2:], strict=False)
        is_diary = any(edge == "," and lex.is_verb(verb) and word == "my" for edge, verb, word in triples)
        return None if is_diary else "other_person"
    if "but" in between:
        return None
    if last(between) in ("or", "nor"):
        return "negated" if lex.NEGATORS & set(between) else "hypothetical"
    if _NEVER_WENT.match(" ".join(between)) and "was" not in group:
        return "negated"
    # A bare verb goes on from an earlier "will" or "want to", unless the story is told in the present.
    is_narrated = first(between) in ("go", "get")
    if first(group) in ("get", "be") and has(between, lex.MODALS | {"to"}) and not is_narrated:
        return "hypothetical"
    if first(group) in ("getting", "being") and not (TAKE_A_GERUND | {"remember"}) & set(between):
        return "hypothetical"
    return doubt_in_frame(sentence[:subject], [])


def _doubt_about_opening_phrase(remainder: Words, opener: str) -> str | None:
    """Tell "After being diagnosed, I..." and "Being diagnosed saved my life" from general truths."""
    person = next((word for word in remainder if word in lex.FIRST_PERSON or word in OTHERS), None)
    predicate = up_to(remainder, lex.FIRST_PERSON | OTHERS)
    if lex.MODALS & set(predicate):
        return "hypothetical"
    if person is None or (opener not in TAKE_A_GERUND and person == "i" and {"is", "does"} & set(predicate)):
        is_story = any(word in ("was", "has", "made", "got") or word.endswith("ed") for word in predicate)
        return None if is_story or opener == "since" else "general_statement"
    return None if person in lex.FIRST_PERSON and not _names_another_subject(remainder) else "other_person"


def _names_another_subject(remainder: Words) -> bool:
    """As in "Diagnosed at 19, my brother never finished college"."""
    main_clause = remainder[len(up_to(remainder, frozenset(","))) + 1 :]
    subject = first(main_clause[1:] if first(main_clause) in lex.POSSESSIVES | lex.ARTICLES else main_clause)
    return subject in OTHERS - {"you"} and not {"i", "me"} & set(remainder)
