"""Cutting phrases off the words before or after a point. Every list here is a short window of the post."""

import re
from itertools import takewhile

from mindsift.tasks.claims.careful import lexicon as lex

Words = list[str]

_LIST_JOINS = lex.words(", and or")
_VERB_GROUP = (
    lex.AUXILIARIES | lex.MODALS | lex.HEDGES | lex.SELF_MADE | lex.MISTAKEN | lex.HOLDING_VERBS
) | lex.words("not never")
_LONGEST_ASIDE = 14


def last(words: Words) -> str:
    """The start of the post reads as a line break."""
    return words[-1] if words else lex.LINE_BREAK


def first(words: Words) -> str:
    return words[0] if words else lex.LINE_BREAK


def up_to(words: Words, stops: frozenset[str]) -> Words:
    return list(takewhile(lambda word: word not in stops, words))


def back_to(words: Words, stops: frozenset[str]) -> Words:
    return up_to(words[::-1], stops)[::-1]


def ending(pattern: str) -> re.Pattern[str]:
    """A pattern for `ends_with`. `ANY` stands for one word of the same clause, and the space after it."""
    return phrase(f"(?:{pattern})$")


def phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern.replace('ANY', '(?:(?!but )[^ .,?¶]+ )')})(?!\S)")


def ends_with(words: Words, pattern: re.Pattern[str]) -> bool:
    return bool(pattern.search(" ".join([lex.LINE_BREAK, *words][-12:])))


def split_verb_group(before: Words) -> tuple[Words, Words]:
    """Split off the auxiliaries and adverbs that end `before`, passing over asides: I | was, sadly, never."""
    rest, group = list(before), []
    while rest:
        if rest[-1] in _VERB_GROUP or lex.is_adverb(rest[-1]):
            group.append(rest.pop())
        elif rest[-1] == "yet" and last(rest[:-1]) in lex.NEGATORS:
            rest.pop()
        elif rest[-1] == "and" and group and group[-1].endswith("ly") and last(rest[:-1]).endswith("ly"):
            rest.pop()
        elif (start := _start_of_aside(rest)) is not None:
            del rest[start:]
        else:
            break
    return rest, group[::-1]


def _start_of_aside(words: Words) -> int | None:
    opener = {")": "(", ",": ","}.get(words[-1])
    if opener is None:
        return None
    aside = back_to(words[-_LONGEST_ASIDE:-1], lex.SENTENCE_ENDS | {opener})
    start = len(words) - len(aside) - 2
    if start < 1 or words[start] != opener:
        return None
    interrupted = words[start - 1 - (lex.is_adverb(words[start - 1]) and start > 1)]
    is_aside = opener == "(" or interrupted in lex.AUXILIARIES | lex.SUBJECT_PRONOUNS
    return start if is_aside else None


def split_modifiers(before: Words) -> tuple[Words, Words]:
    """Split off the modifiers of the noun that follows, and any illnesses listed with it: my | severe OCD and."""
    start = len(before)
    while start and len(before) - start < 12:
        word, previous = before[start - 1], last(before[: start - 1])
        continues_list = word in _LIST_JOINS and (
            previous in lex.AILMENTS or (previous, word) == (",", "and")
        )
        if not continues_list and (not lex.is_modifier(word) or word in lex.PEOPLE or word == lex.TIME):
            break
        start -= 1
    return before[:start], before[start:]
