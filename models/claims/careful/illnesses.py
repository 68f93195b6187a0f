"""What a diagnosis is of, read from the words that follow it."""

from enum import Enum, auto

from mindsift.models.claims.careful import lexicon as lex
from mindsift.models.claims.careful.phrases import (
    Words,
    ending,
    ends_with,
    first,
    has_verb,
    last,
    phrase,
    up_to,
)


class Named(Enum):
    CONDITION = auto()
    OTHER = auto()
    PRONOUN = auto()
    """As in "diagnosed with it": whatever was last spoken of, whoever has it."""
    NOTHING = auto()


PORTION = ending(
    r"(?:case|form|type|kind|sort|bout|episode|touch|side|bit|dose|combination|mix|combo|level|variety|degree"
    r"|history|trifecta|cocktail|duo|handful|bunch|host|slew|multitude|number|couple|lot"
    r"|list)s? of|diagnosis of"
)

_LONGEST_DETOUR = 16
_SEPARATORS = lex.words(", and or : ( ) including namely specifically mainly mostly plus then aka")
_LIST_ENDS = (
    lex.SUBORDINATORS - {"as"} | lex.SUBJECT_PRONOUNS | lex.SENTENCE_ENDS | lex.words("but so it there me")
)
_FILLERS = lex.ARTICLES - {"no"} | lex.words("of having being suffering")
_GOVERNORS = lex.PREPOSITIONS | lex.POSSESSIVES
_UNCERTAIN = lex.HEDGES | lex.SELF_MADE | lex.PEOPLE | {"undiagnosed", "suspecting"}
_STILL_THE_PATIENT = lex.words("diagnosed been put got given prescribed spent have am")
_PRONOUN = phrase(
    r"(?:all (?:of )?)?(?:it|this|that|them(?: all)?|both|these|those|the same(?: thing)?)"
    r" (?:[^a-z ]+|<time>|too|and|but|by|when|after|in|at"
    r"|for|\w+ly|myself|until|so|as|i|since|now|before)",
    r"(?:<time> )?(?:[.)?]|, (?:i|before|and|but|so)|but|when|after|since|by|at|in)",
    r"<time>(?!.*<)",
)
_ANNOUNCE_A_LIST = lex.words("things conditions disorders following")
_TAKEN_BACK = phrase(
    r"\( (?:undiagnosed|self|suspected|maybe|not diagnosed)",
    r"like symptoms|meds|medication|screening|tendencies|traits|symptoms",
)
_RESUMES = ending(r"^(?!.*(?:not|never) ).*(?:and|then)(?: (?:<time>|later|then|also|\w+ly))+")
_EXCEPTION = ending(r"(?:only|just|except|but rather|but instead)(?: with| for)?", r"but with")


def read_complement(after: Words, linkers: frozenset[str] = lex.words("with as for :")) -> Named:
    """Find the "with" that belongs to the diagnosis, past any "in May by my doctor", and read its list."""
    for position, word in enumerate(after[:_LONGEST_DETOUR]):
        passed, following = after[:position], after[position + 1 :]
        if word in lex.AILMENTS and _only_describes([part for part in passed if part != "("]):
            return read_list(after, "")
        if passed.count("(") > passed.count(")") or word in ("(", ")"):
            continue
        is_duration = word == "for" and not lex.AILMENTS & set(following[:2])
        if word in linkers and not is_duration and first(following) not in lex.SUBJECT_PRONOUNS:
            return read_list(following, word)
        is_aside = word == "," and (first(following) in lex.PREPOSITIONS or lex.is_adverb(first(following)))
        ends_clause = word in lex.CLAUSE_EDGES or word in lex.SUBJECT_PRONOUNS or lex.is_verb(word)
        if ends_clause and not is_aside and word not in ("after", "came"):
            break
    return Named.NOTHING


def read_list(after: Words, linker: str) -> Named:
    """What the words after "diagnosed with", "diagnosis of" and the like name."""
    if linker and _PRONOUN.match(" ".join([*after[:5], "."])) and after[1:2] != ["("]:
        return Named.PRONOUN
    verb = int(lex.is_adverb(first(after)))
    after = after[verb + 1 :] if first(after[verb:]) in ("is", "was", "are") else after
    end = len(up_to(after, lex.SENTENCE_ENDS))
    # The list may start again past a clause: "with OCD when I left home, and later with depression".
    starts = [0, *(at + 1 for at in range(end) if after[at] == "with" and ends_with(after[:at], _RESUMES))]
    if any(_lists_condition(after[start:], linker) for start in starts):
        return Named.CONDITION
    is_vertical = first(after[end:]) == lex.LINE_BREAK and last(after[:end]) in (":", lex.LINE_BREAK)
    while end < len(after):
        piece = up_to(after[end + 1 :], lex.SENTENCE_ENDS)
        if not (_is_entry(piece) if is_vertical else _is_afterthought(after[: end + 1], piece)):
            break
        if _lists_condition(piece, linker):
            return Named.CONDITION
        end += len(piece) + 1
    return Named.OTHER


def names_exception(after: Words) -> bool:
    """As in "never diagnosed with anxiety, only depression"."""
    sentence = up_to(after, lex.SENTENCE_ENDS)
    lead = up_to(sentence, lex.CONDITIONS)
    if len(lead) == len(sentence) or has_verb(lead):
        return False
    return any(ends_with(lead[: len(lead) - modifiers], _EXCEPTION) for modifiers in range(3))


def _is_entry(line: Words) -> bool:
    return ":" not in line and not lex.SUBJECT_PRONOUNS & set(line[:2])


def _is_afterthought(before: Words, piece: Words) -> bool:
    """As in "diagnosed with PTSD. Depression too"."""
    is_announced = before[-1] == ";" or last(before[:-1]) in _ANNOUNCE_A_LIST
    is_added = first(piece) in ("and", "also", "plus") or last(piece) == "too"
    return (is_announced or is_added) and not has_verb(piece)


def _lists_condition(words: Words, linker: str) -> bool:
    item: Words = []
    is_first, is_excluded = True, False
    resume = 0
    for position, word in enumerate(words):
        following = words[position + 1 :]
        if position < resume:
            continue
        if word in lex.CONDITIONS and not is_excluded and _only_describes(item):
            # "Diagnosed with IBS and depressed about it" starts a new predicate.
            is_predicate = word == lex.CONDITION_ADJECTIVE and linker == "with"
            leaves_list = not is_first and (is_predicate or is_subject(following))
            is_dent = last(item) == "a" and first(following) in ("in", "of", "on")
            if not leaves_list and not is_dent and not is_taken_back(following):
                return True
        if word == "(" and not _is_list(aside := up_to(following, frozenset(")"))):
            resume = position + len(aside) + 2
        elif word in _SEPARATORS or (word == "to" and last(item) in lex.AILMENTS):
            is_first &= all(map(lex.is_adverb, item))
            is_excluded &= word != ")"
            item = []
        elif word in _LIST_ENDS or (lex.is_verb(word) and not _is_participle(word, item)):
            break
        else:
            # What follows "not", or "a risk of anxiety", is ruled out with it.
            is_excluded |= word in lex.NEGATORS or word == "except"
            is_excluded |= word in lex.AILMENTS and bool(_GOVERNORS & set(item)) and not _only_describes(item)
            is_first &= word not in lex.AILMENTS
            item.append(word)
    return False


def _only_describes(item: Words) -> bool:
    """Whether the words before a name only describe it: "a bad case of", but not "a risk of"."""
    for end in range(len(item), 0, -1):
        word, phrase_so_far = item[end - 1], item[:end]
        if phrase_so_far[-2:] == ["suffering", "from"]:
            return True
        if word == "with":
            # But neither "and my wife with" nor "and struggling with".
            return last(item[: end - 1]) not in lex.PEOPLE and not last(item[: end - 1]).endswith("ing")
        if word in _UNCERTAIN or (word == "of" and not ends_with(phrase_so_far, PORTION)):
            return False
        if not (word in _FILLERS or lex.is_modifier(word) or lex.is_verb(word)):
            return False
        if word == "the" and end == len(item):
            return False
    return True


def is_taken_back(following: Words) -> bool:
    """Whether the words after a name say that the illness itself is not meant: "OCD tendencies"."""
    return bool(_TAKEN_BACK.match(" ".join(following[:3])))


def is_subject(following: Words) -> bool:
    """Whether a name opens a clause of its own: "and depression runs in my family"."""
    verb, particle, *_ = [*(word for word in following[:4] if not lex.is_adverb(word)), ".", "."]
    return lex.is_verb(verb) and verb not in _STILL_THE_PATIENT and particle not in ("by", "on", "from")


def _is_participle(verb: str, item: Words) -> bool:
    """It can sit inside a list, as in "a herniated disc" and "as having", where a finite verb ends one."""
    return verb in _FILLERS or (verb.endswith("ed") and last(item) in lex.ARTICLES)


def _is_list(words: Words) -> bool:
    return not any(word in _LIST_ENDS or word in lex.NEGATORS or lex.is_verb(word) for word in words)
