"""Cutting phrases off the short window of words before or after a mention."""

import re
from itertools import takewhile

from mindsift.models.claims.careful import lexicon as lex

Words = list[str]

_LIST_JOINS = lex.words(", and or")
_VERB_GROUP = (
    lex.AUXILIARIES | lex.MODALS | lex.HEDGES | lex.SELF_MADE | lex.MISTAKEN | lex.HOLDING_VERBS
) | lex.words("not never")
_TELLING_IN_AN_ASIDE = lex.SELF_MADE | lex.MISTAKEN | {"never", "hypothetically"}
_OPEN_AN_ADVERBIAL = lex.words("at in by after on over for within")
_LONGEST_PHRASE = 14


def last(words: Words) -> str:
    """The start of the post reads as a line break."""
    return words[-1] if words else lex.LINE_BREAK


def first(words: Words) -> str:
    return words[0] if words else lex.LINE_BREAK


def has(words: Words, choices: frozenset[str]) -> bool:
    return not choices.isdisjoint(words)


def has_verb(words: Words) -> bool:
    return any(map(lex.is_verb, words))


def up_to(words: Words, stops: frozenset[str]) -> Words:
    return list(takewhile(lambda word: word not in stops, words))


def back_to(words: Words, stops: frozenset[str]) -> Words:
    return up_to(words[::-1], stops)[::-1]


def phrase(*alternatives: str) -> re.Pattern[str]:
    """A pattern over whole words joined by spaces. `ANY` is one word of the same clause and its space."""
    pattern = "|".join(alternatives).replace("ANY", "(?:(?!but )[^ .,;?¶]+ )")
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


def ending(*alternatives: str) -> re.Pattern[str]:
    return phrase(f"(?:{'|'.join(alternatives)})$")


def ends_with(words: Words, pattern: re.Pattern[str]) -> bool:
    return bool(pattern.search(" ".join([lex.LINE_BREAK, *words][-_LONGEST_PHRASE:])))


def without_determiner(words: Words) -> Words:
    return words[:-1] if last(words) in lex.ARTICLES or last(words) in lex.POSSESSIVES else words


def split_verb_group(before: Words) -> tuple[Words, Words]:
    """Split off the closing auxiliaries and adverbs, passing over asides: I | was, to my shock, never."""
    rest = list(before)
    group: Words = []
    while rest:
        if rest[-1] == "since" and first(group) in ("being", "getting", "having"):
            break
        if rest[-1] in _VERB_GROUP or lex.is_adverb(rest[-1]):
            group.append(rest.pop())
        elif (rest[-1] == "yet" and last(rest[:-1]) in lex.NEGATORS) or (
            rest[-1] == "and" and group and group[-1].endswith("ly") and last(rest[:-1]).endswith("ly")
        ):
            rest.pop()
        elif (start := _start_of_aside(rest) or _start_of_adverbial(rest)) is not None:
            group += _TELLING_IN_AN_ASIDE.intersection(rest[start:][:4])
            del rest[start:]
        else:
            break
    return rest, group[::-1]


def _start_of_aside(words: Words) -> int | None:
    opener = {")": "(", ",": ","}.get(words[-1])
    if opener is None:
        return None
    start = len(words) - len(back_to(words[-_LONGEST_PHRASE:-1], lex.SENTENCE_ENDS | {opener})) - 2
    if start < 1 or words[start] != opener:
        return None
    # Two commas enclose an aside only if they interrupt a clause.
    interrupted = last([word for word in words[:start][-2:] if word != "not" and not lex.is_adverb(word)])
    return start if opener == "(" or interrupted in lex.AUXILIARIES | lex.SUBJECT_PRONOUNS else None


def _start_of_adverbial(words: Words) -> int | None:
    """Words between an auxiliary and its verb: "I was at that point diagnosed"."""
    for start in range(len(words) - 1, max(0, len(words) - 6), -1):
        gap = words[start:]
        if words[start - 1] not in lex.AUXILIARIES:
            continue
        if gap[0] in _OPEN_AN_ADVERBIAL:
            gap = [word for word in gap[1:] if word not in lex.ARTICLES and word != "that"]
        elif len(gap) > 2 or gap[0].endswith("ing") or words[start - 1] not in ("am", "was", "been"):
            return None
        is_plain = all(lex.is_modifier(word) and word not in lex.PEOPLE | lex.AILMENTS for word in gap)
        return start if is_plain and gap else None
    return None


def split_modifiers(before: Words) -> tuple[Words, Words]:
    """Split off the next noun's modifiers, and any illnesses listed with it: my | severe OCD and."""
    start = len(before)
    while start and len(before) - start < _LONGEST_PHRASE:
        word, previous = before[start - 1], last(before[: start - 1])
        continues_list = word in _LIST_JOINS and (
            previous in lex.AILMENTS or (previous, word) == (",", "and")
        )
        if not continues_list and (not lex.is_modifier(word) or word in lex.PEOPLE or word == lex.TIME):
            break
        start -= 1
    return before[:start], before[start:]
