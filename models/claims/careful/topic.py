"""A diagnosis that names no illness is of the one that the whole post is about."""

import re
from collections import Counter
from collections.abc import Iterable

from mindsift.models.claims.careful import lexicon as lex
from mindsift.models.claims.careful.illnesses import Named
from mindsift.models.claims.careful.mentions import Mention, read_mention
from mindsift.models.claims.careful.nearby import is_doubtful, is_in_list
from mindsift.models.claims.careful.phrases import Words, back_to, ending, ends_with, has, last, phrase, up_to
from mindsift.models.claims.careful.prose import ProseReader
from mindsift.models.claims.careful.retractions import retraction

# The words of a post that stand for its title.
_TITLE = 20
# These also name a passing mood, or are a common verb, so posts about any other illness are full of them.
_EVERYDAY = re.compile(r"anx\w+|depres\w+(?: episodes?)?|binge.eating|add", re.IGNORECASE)
# These say nothing about which illness it is.
_GENERIC = lex.words("disorder disorders disease diseases syndrome burnout")
_BESIDES = phrase(r"(?:also (?:have|had|am)|am also) ANY{0,3}<condition>", r"(?:have|am) <condition> too")
# Someone with health anxiety writes of the diagnoses that they fear.
_UNSURE = phrase(
    r"(?:am i|do i have|could i (?:have|be)) <condition> \?",
    r"pending diagnosis|diagnosis pending",
    r"health <condition>",
)
_RECEIVED = ending(r"i ANY{0,2}(?:have|got|received) (?:an?|the)(?: \w+)?")
_CARED_FOR = lex.words("partner spouse wife husband boyfriend girlfriend bf gf son daughter kid child")
_DENIALS = lex.words("negated misdiagnosis self_diagnosis not_a_clinician")
_SEVERAL = re.compile(r"\b(?:my (?:other|current|many|multiple)|those) diagnoses\b", re.IGNORECASE)


def has_open_diagnosis(mentions: Iterable[Mention]) -> bool:
    """Whether the author tells of their own diagnosis, and nowhere says that it is of something else."""
    is_open = False
    for before, word, after in mentions:
        named, doubt = read_mention(before, word, after)
        beside = before[-8:] if named is Named.PRONOUN else up_to(after[:4], lex.CLAUSE_EDGES)
        if named is Named.OTHER or (lex.ILLNESS in beside and lex.CONDITION not in beside):
            if doubt is None:
                return False
        elif doubt is None:
            if retraction(before, [word, *after]):
                return False
            is_open |= _is_surely_own(before, word, after)
        elif doubt in _DENIALS and (not is_open or named is not Named.NOTHING):
            return False
    return is_open


def _is_surely_own(before: Words, word: str, after: Words) -> bool:
    """A bare "Newly diagnosed" is not, where a partner or a child is close by."""
    if word != "diagnosed":
        return "my" in before[-3:] or ends_with(before, _RECEIVED)
    is_bare = not has(back_to(before, lex.SENTENCE_ENDS), lex.FIRST_PERSON) or last(before) in lex.AILMENTS
    return not (is_bare and has([*before[-10:], *after[:10]], _CARED_FOR))


def is_among_diagnoses(text: str, reader: ProseReader) -> bool:
    """Whether the author speaks of "my other diagnoses", and names the condition in a list of illnesses."""
    if "diagnoses" not in text or not _SEVERAL.search(text):
        return False
    words = reader.words(text)
    return any(is_in_list(words, at) and not is_doubtful(words, at) for at in _spots(words))


def is_also_a_mood(names: Iterable[str]) -> bool:
    """Such a condition is often named as a symptom of another."""
    return not {"depression", "anxiety"}.isdisjoint(names)


def is_topic(text: str, reader: ProseReader) -> bool:
    """Whether the author speaks of having the condition, and more than of any other illness."""
    illnesses = reader.illnesses(text)
    names = [name for name, is_condition in illnesses if is_condition]
    specific = [name for name in names if name == "ADD" or not _EVERYDAY.fullmatch(name)]
    others = [name.lower() for name, is_condition in illnesses if not is_condition]
    others = [name for name in others if name not in _GENERIC]
    if specific:
        rivals = Counter(name for name in others if not _EVERYDAY.fullmatch(name))
        lead = len(specific) - max(rivals.values(), default=0)
        opener = next(name for name, _ in illnesses if name in specific or name.lower() in rivals)
        # One passing word for it does not outweigh a mood that the post opens with and returns to.
        is_aside = len(specific) == 1 and Counter(others)[illnesses[0][0].lower()] > 1
        is_foremost = (lead > 0 or (lead == 0 and opener in specific)) and not is_aside
    else:
        is_foremost = all(map(_EVERYDAY.fullmatch, others)) and len(names) > len(others) + 1
    if not is_foremost:
        return False
    words = reader.words(text)
    if not specific and (has(words, lex.SIGNS_OF_ANOTHER) or lex.CONDITION not in words[:_TITLE]):
        return False
    plain = " ".join(words)
    if _UNSURE.search(plain) or (len(names) == 1 and _BESIDES.search(plain)):
        return False
    return not all(is_doubtful(words, at) for at in _spots(words))


def _spots(words: Words) -> list[int]:
    return [at for at, word in enumerate(words) if word == lex.CONDITION]
