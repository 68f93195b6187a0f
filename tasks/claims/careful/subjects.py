"""Whether a clause is a statement about the author. Each check returns the reason why not, or None."""

from collections.abc import Iterator

from mindsift.tasks.claims.careful import lexicon as lex
from mindsift.tasks.claims.careful.mood import doubt_in_frame, doubt_in_verbs, is_accomplished
from mindsift.tasks.claims.careful.phrases import (
    Words,
    back_to,
    ending,
    ends_with,
    first,
    last,
    split_modifiers,
    split_verb_group,
    up_to,
)

_RELATIVES = lex.words("who that")
_THINGS = lex.AILMENTS | lex.words("it which this mine")
_TAKE_A_GERUND = lex.words("after since before upon despite until following from when once")
_OTHERS = lex.PEOPLE | lex.words("he she they you his her their your him them")
_SELF_DESCRIPTION = ending(
    r"(?:(?:i am|[¶.,] am|i was|(?<!such )(?<!same )as|(?:coming|it|this is|this|[¶.,]) from|[¶.,] being)"
    r" (?:\w+ly |also |just )?(?:an?|another|someone|somebody|one of (?:those|the)|\d+\w*)|[¶.] \d+\w*)"
    rf"(?: (?!{lex.any_of(lex.PREPOSITIONS | lex.POSSESSIVES | lex.CLAUSE_EDGES - {','})} )\S+){{0,6}}"
)
_ERRAND = ending(
    rf"(?:to|saw|see|seen|visited|at|in) (?:(?:a|an|the|my) )?(?:\w+ )?(?:{lex.any_of(lex.CLINICIANS)}|therapy|rehab)"
    r"|(?:came|walked) (?:out|away|home|back)|left|here|background|context|source|edit|update|yes|yeah|yep|same|lol"
    r"|(?:after|for|within) ANY{0,5}(?:years?|months?|weeks?|tests|testing|attempt|breakdown)"
)


def doubt_about_patient(before: Words, after: Words) -> str | None:
    """For a verb whose subject is the one who is ill: "was diagnosed", "have a diagnosis", "suffer from"."""
    rest, group = split_verb_group(before)
    until = "until" in up_to(after, lex.SENTENCE_ENDS | {"but", "and"} - {"and"}) and "never" not in group
    if doubt := doubt_in_verbs(group, until=until and bool({"was", "did", "were"} & set(group))):
        return doubt
    head = last(rest)
    if head == "i" or (head == "we" and {"both", "all"} & set(group)):
        return doubt_in_frame(rest[:-1], group)
    if head == "my":
        return None
    if head == "me":
        return doubt_about_deed(rest[:-1])
    if head == "to":
        return _doubt_about_elided(rest[:-1], [], after) if is_accomplished(rest) else "hypothetical"
    if ends_with(rest[:-1] if head in _RELATIVES else rest, _SELF_DESCRIPTION):
        return None
    if head in lex.NEGATORS:
        return "negated"
    if head in _RELATIVES:
        return "other_person"
    if head in lex.CLAUSE_EDGES | _THINGS | _TAKE_A_GERUND or head.isdigit() or ends_with(rest, _ERRAND):
        return _doubt_about_elided(rest, group, after)
    return "other_person"


def doubt_about_deed(before: Words) -> str | None:
    """For a verb done to the author, whoever did it: "diagnosed me", "gave me", "got me diagnosed"."""
    rest, group = split_verb_group(before)
    if doubt := doubt_in_verbs(group):
        return doubt
    if last(rest) == "to":
        return (
            None
            if is_accomplished(rest) or not group and ends_with(rest, ending("led to"))
            else "hypothetical"
        )
    if last(rest) in lex.NEGATORS:
        return "negated"
    if last(rest) in lex.SUBJECT_PRONOUNS:
        return doubt_in_frame(rest[:-1], group)
    if last(rest) in lex.CLAUSE_EDGES:
        start = next(_subjects(back_to(rest, lex.SENTENCE_ENDS), lex.CLINICIANS), None)
        return None if start is None else doubt_in_frame(back_to(rest, lex.SENTENCE_ENDS)[:start], [])
    rest, _ = split_modifiers(rest)
    return doubt_in_frame(rest[:-1] if last(rest) in lex.ARTICLES | lex.POSSESSIVES else rest, [])


def is_amateur(before: Words) -> bool:
    """Whether the subject that ends `before` is a relative, a website or the like."""
    rest, _ = split_verb_group(before)
    subject = set(back_to(rest[-6:], lex.CLAUSE_EDGES)[-3:])
    is_layperson = last(rest) in lex.PEOPLE - {"someone", "somebody", "lady", "guy"} or last(rest) == "i"
    return bool(subject & lex.AMATEURS) or (is_layperson and not subject & lex.CLINICIANS)


def speaks_of_author(before: Words) -> bool:
    """Whether the last person spoken of, clinicians aside, is the author. True if nobody was."""
    for position in reversed(range(len(before))):
        word = before[position]
        if word in lex.PEOPLE:
            return ends_with(before[: position + 1], _SELF_DESCRIPTION)
        if word in lex.FIRST_PERSON:
            return True
        if word in _OTHERS and not means_clinician(before[:position]):
            return False
    return True


def means_clinician(before_pronoun: Words) -> bool:
    nouns = (word for word in reversed(before_pronoun) if word in lex.PEOPLE or word in lex.CLINICIANS)
    return next(nouns, "") in lex.CLINICIANS


def _doubt_about_elided(before: Words, group: Words, after: Words) -> str | None:
    """The clause has no subject of its own: it shares an earlier one, or drops "I" as a diary does."""
    sentence, remainder = back_to(before, lex.SENTENCE_ENDS), up_to(after, lex.SENTENCE_ENDS)
    if last(before) == "if" or (first(group) in ("get", "be") and not {"i", "me"} & set(sentence)):
        return "hypothetical"
    is_gerund = (
        bool({"being", "getting", "having", "receiving"} & set(group)) or last(before) in _TAKE_A_GERUND
    )
    start = next(_subjects(sentence), None)
    if is_gerund and (start is None or last(before) in (",", "but", "because", "that")):
        return _doubt_about_opening_phrase(remainder)
    if start is not None:
        return _doubt_about_shared_subject(sentence, start)
    if (
        first(after[len(remainder) :]) == "?"
        and not lex.FIRST_PERSON & set(remainder)
        and "," not in remainder
    ):
        return "question"
    if not any(map(lex.is_verb, [*sentence, *group])) and _names_another_subject(remainder):
        return "other_person"
    if {"his", "her", "their", "your"} & set(sentence):
        return "other_person"
    if lex.FIRST_PERSON & {*sentence, *remainder}:
        return None
    previous = back_to(before[: len(before) - len(sentence)][:-1], lex.SENTENCE_ENDS)
    start = next(_subjects(previous), None)
    return None if start is None or previous[start] in ("i", "you") else "other_person"


def _doubt_about_shared_subject(sentence: Words, start: int) -> str | None:
    shared = sentence[start + 1 :]
    if sentence[start] != "i":
        # "My wife left, lost my job, got diagnosed": the list has already changed subject.
        pairs = zip(shared, shared[1:], shared[2:], strict=False)
        is_diary = any(edge == "," and lex.is_verb(verb) and word == "my" for edge, verb, word in pairs)
        return None if is_diary else "other_person"
    if "but" in shared:
        return None
    if last(shared) in ("or", "nor"):
        return "negated" if lex.NEGATORS & set(shared) else "hypothetical"
    if first(shared) in lex.MODALS and first(shared[1:]) != "not":
        return "hypothetical"
    return doubt_in_frame(sentence[:start], [])


def _doubt_about_opening_phrase(remainder: Words) -> str | None:
    """ "After being diagnosed, I..." and "Being diagnosed changed my life" are the author's; general truths are not."""
    people = [position for position, word in enumerate(remainder) if word in lex.FIRST_PERSON | _OTHERS]
    if not people:
        return None if "was" in remainder else "general_statement"
    position = people[0]
    if lex.MODALS & set(remainder[:position]):
        return "hypothetical"
    is_author = remainder[position] in lex.FIRST_PERSON and not _names_another_subject(remainder)
    return None if is_author else "other_person"


def _names_another_subject(remainder: Words) -> bool:
    """As in "Diagnosed at 19, my brother never finished college"."""
    main_clause = remainder[len(up_to(remainder, frozenset(","))) + 1 :]
    subject = first(main_clause[1:] if first(main_clause) in lex.POSSESSIVES | lex.ARTICLES else main_clause)
    return subject in _OTHERS - {"you"} and not {"i", "me"} & set(remainder)


def _subjects(sentence: Words, also: frozenset[str] = frozenset()) -> Iterator[int]:
    """The positions of the people who are subjects: main clauses first, then nearest first."""
    subordinate = []
    for position in reversed(range(len(sentence))):
        word, before = sentence[position], sentence[:position]
        if word in lex.SUBJECT_PRONOUNS:
            if (
                word != "i"
                and not also
                and (means_clinician(before) or word == "they" and "me" in sentence[position:])
            ):
                continue
            if word == "you" and last(before) not in lex.CLAUSE_EDGES:
                continue
        elif word in lex.PEOPLE | also:
            before, _ = split_modifiers(before)
            before = before[:-1] if last(before) in lex.ARTICLES | lex.POSSESSIVES else before
            before, verbs = split_verb_group(before)
            follows = first(sentence[position + 1 :])
            opens_clause = last(before) in lex.CLAUSE_EDGES and not any(map(lex.is_verb, verbs))
            if ends_with(sentence[: position + 1], _SELF_DESCRIPTION) or follows == "here":
                continue
            if not (opens_clause or follows in lex.AUXILIARIES | {"who"}):
                continue
        else:
            continue
        if last(before) in lex.SUBORDINATORS - {"if", "that"} or last(before) in lex.PEOPLE:
            subordinate.append(position)
        else:
            yield position
    yield from subordinate
