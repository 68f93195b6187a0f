"""What a diagnosis is of: the list that follows the word, or a condition named nearby."""

from enum import Enum, auto

from mindsift.tasks.claims.careful import lexicon as lex
from mindsift.tasks.claims.careful.mood import doubt_in_frame
from mindsift.tasks.claims.careful.phrases import (
    Words,
    back_to,
    ending,
    ends_with,
    first,
    last,
    phrase,
    split_modifiers,
    up_to,
)
from mindsift.tasks.claims.careful.subjects import doubt_about_patient


class Named(Enum):
    CONDITION = auto()
    OTHER = auto()
    PRONOUN = auto()
    """As in "diagnosed with it": whatever was last spoken of, whoever has it."""
    NOTHING = auto()


_SEPARATORS = lex.words(", and or : ( ) including namely specifically mainly mostly plus then aka") | {
    lex.LINE_BREAK
}
_LIST_ENDS = (lex.SUBORDINATORS - {"as"}) | lex.SUBJECT_PRONOUNS | lex.words(". ? but so yet it there me")
_PRONOUN_OBJECT = phrase(
    r"(?:it|this|that|them|both|these|the same(?: thing)?)(?= (?:[^a-z]|too|and|but|by|when|after|in|at|for|\w+ly|myself|until|so|as|i ))"
)
_FILLERS = lex.ARTICLES - {"no"} | lex.words("of with having being suffering from")
_PORTIONS = ending(
    r"(?:case|cases|form|type|kind|sort|bout|episode|episodes|touch|side|bit|dose|combination|mix|combo|level|variety|forms|types|kinds|degree|history|diagnosis) of"
)
_ANSWER = phrase(
    r"(?:[.,:¶(] |and )(?:(?:(?:it )?turns? out|(?:it )?turned out|apparently|ANY{1,2}(?:says|said|told me|confirmed))(?: that| ,)? )?"
    r"(?:(?:it is|it was|i have got|i have|i had|to be|i am) )?$|xxx"
)
_ANSWER = ending(
    r"(?:[.,:¶(]|and)(?: (?:(?:it )?turn(?:s|ed) out|ANY{1,2}(?:says|said|told me|confirmed))(?: that| ,)?)?"
    r"(?: (?:\w+ly )?(?:it is|it was|i have got|i have|i had|to be))?"
)
_REVEALED = ending(
    r"(?:turn(?:s|ed) out|said|says|confirmed|me) (?:that )?(?:to be|it is|it was)|[¶.,] it (?:is|was)"
)
_ONLY = ending(r"(?:only|just|except)(?: with| for)?")


def read_list(after: Words, linker: str) -> Named:
    """What the words after "diagnosed with", "diagnosis of" and the like name."""
    if _PRONOUN_OBJECT.match(" ".join([*after[:5], ". ."])):
        return Named.PRONOUN
    item: Words = []
    is_vertical = is_excluded = follows_illness = False
    position = 0
    while position < len(after):
        word, following = after[position], after[position + 1 :]
        if word in lex.CONDITIONS and not is_excluded and _is_plain(item):
            is_misplaced = word == lex.CONDITION_ADJECTIVE and linker == "with" and follows_illness
            if not is_misplaced and not _is_qualified(following, is_first=not follows_illness):
                return Named.CONDITION
        if word == "(" and not _is_list(aside := up_to(following, frozenset(")"))):
            position += len(aside) + 1
        elif word == lex.LINE_BREAK and not is_vertical and position and after[position - 1] != ":":
            break
        elif word == ":" and is_vertical:
            break
        elif word in _SEPARATORS:
            is_vertical |= word == lex.LINE_BREAK
            is_excluded &= word in ("or", "and")
            follows_illness |= any(not lex.is_adverb(part) for part in item)
            item = []
        elif (
            word in _LIST_ENDS or word == lex.QUOTATION or (lex.is_verb(word) and _starts_clause(item, word))
        ):
            break
        else:
            is_excluded |= word in lex.NEGATORS or word in ("except", "for", "like") and follows_illness
            follows_illness |= word in lex.AILMENTS
            item.append(word)
        position += 1
    return Named.OTHER


def names_exception(after: Words) -> bool:
    """As in "never diagnosed with anxiety, only depression"."""
    sentence = up_to(after, lex.SENTENCE_ENDS)
    if lex.CONDITION not in sentence:
        return False
    before = sentence[: sentence.index(lex.CONDITION)]
    while before and not ends_with(before, _ONLY) and lex.is_modifier(before[-1]):
        before.pop()
    return ends_with(before, _ONLY) and not any(map(lex.is_verb, before))


def named_nearby(before: Words, after: Words, named: Named) -> bool:
    """Whether a diagnosis that names no illness is of the condition, told of just before or just after."""
    recent = _last_sentences(before, 3)
    spots = [position for position, word in enumerate(recent) if word in lex.CONDITIONS]
    if lex.ILLNESS in up_to(after, lex.CLAUSE_EDGES):
        return False
    if named is Named.PRONOUN:
        return bool(spots) and lex.ILLNESS not in _beyond_list(recent[spots[-1] :])
    if any(_is_authors(recent[:spot], recent[spot:]) for spot in spots):
        return True
    return lex.ILLNESS not in recent and _is_answered(after)


def _is_authors(before: Words, onwards: Words) -> bool:
    """Whether the condition that starts `onwards` is the author's own, and the only illness in play."""
    rest, modifiers = split_modifiers(before)
    beyond = _beyond_list(onwards)
    if lex.ILLNESS in [*back_to(rest, lex.SENTENCE_ENDS), *beyond] or lex.HEDGES & set(modifiers):
        return False
    same_sentence = not lex.SENTENCE_ENDS & set(onwards)
    # "I have had depression since I was diagnosed" tells of some other diagnosis.
    if same_sentence and {"since", "after", "because", "when", "following"} & set(
        back_to(beyond, lex.words(", and but ("))
    ):
        return False
    if onwards[0] == lex.CONDITION_ADJECTIVE and not same_sentence and "clinically" not in modifiers:
        return False
    if last(rest) == "my":
        return True
    if ends_with(rest, _REVEALED):
        return doubt_in_frame(rest[:-2], []) is None
    if last(rest) in lex.SENTENCE_ENDS:
        return first(beyond) in ("here", ",", "(", ".") and last(rest) != "?" or first(beyond) == "here"
    if last(rest) in ("with", "from"):
        rest = rest[:-1]
    elif last(rest) not in lex.AUXILIARIES | lex.HOLDING_VERBS:
        return False
    return doubt_about_patient(rest, []) is None


def _is_answered(after: Words) -> bool:
    """As in "I got my diagnosis today. It is depression"."""
    lead = up_to(after, lex.AILMENTS)
    following = after[len(lead) + 1 :]
    if first(after[len(lead) :]) not in lex.AILMENTS or sum(word in lex.SENTENCE_ENDS for word in lead) > 1:
        return False
    rest, modifiers = split_modifiers(lead)
    is_answer = len(lead) < 25 and ends_with(rest, _ANSWER) and not lex.is_verb(first(following))
    return is_answer and read_list([*modifiers, *after[len(lead) :]], "with") is Named.CONDITION


def _last_sentences(words: Words, count: int) -> Words:
    ends = [position for position, word in enumerate(words) if word in lex.SENTENCE_ENDS]
    return words[ends[-count] + 1 :] if len(ends) >= count else words


def _beyond_list(words: Words) -> Words:
    """The words after the list of illnesses that opens `words`."""
    end = 1
    for position, word in enumerate(words):
        if word in lex.AILMENTS:
            end = position + 1
        elif word not in (",", "and", "(", ")") and not lex.is_modifier(word):
            break
    return words[end:]


def _is_plain(item: Words) -> bool:
    """Whether the words before a name in a list only describe it: "a bad case of", not "a risk of"."""
    while item and (item[-1] in _FILLERS or lex.is_modifier(item[-1]) or lex.is_verb(item[-1])):
        if item[-1] in lex.HEDGES | lex.SELF_MADE | lex.PEOPLE | {"undiagnosed"}:
            return False
        if item[-1] == "of" and not ends_with(item, _PORTIONS):
            return False
        if item[-1] == "from" and last(item[:-1]) != "suffering":
            return False
        if item[-1] == "with":
            return not lex.NEGATORS & set(item)
        item = item[:-1]
    return not item


def _is_qualified(following: Words, *, is_first: bool) -> bool:
    """Whether the name turns out to open a new clause, or to be taken back: "and depression runs in my family"."""
    if first(following) == "(" and {"undiagnosed", "self", "suspected", "not"} & set(following[1:3]):
        return True
    if first(following) in ("like", "symptoms") and not is_first:
        return True
    verb = first([word for word in following[:3] if not lex.is_adverb(word)])
    return (
        not is_first and lex.is_verb(verb) and verb not in ("diagnosed", "been", "put", "went", "got", "took")
    )


def _starts_clause(item: Words, verb: str) -> bool:
    """A participle can sit inside a list ("a herniated disc", "as having"); a finite verb ends it."""
    if verb in _FILLERS:
        return False
    return not verb.endswith("ed") or last(item) not in lex.ARTICLES


def _is_list(words: Words) -> bool:
    return not any(word in _LIST_ENDS or word in lex.NEGATORS or lex.is_verb(word) for word in words)
