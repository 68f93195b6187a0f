"""Each use of the word "diagnose" is read as a clause: with what, who, and whether it is asserted."""

from collections.abc import Iterator

from mindsift.models.claims.careful import lexicon as lex
from mindsift.models.claims.careful.illnesses import Named, names_exception
from mindsift.models.claims.careful.mentions import FORMS, Mention, read_mention
from mindsift.models.claims.careful.nearby import is_listed_after, is_named_nearby
from mindsift.models.claims.careful.people import includes_author_too
from mindsift.models.claims.careful.phrases import Words
from mindsift.models.claims.careful.prose import ProseReader, own_text
from mindsift.models.claims.careful.retractions import retraction
from mindsift.models.claims.careful.topic import (
    has_open_diagnosis,
    is_also_a_mood,
    is_among_diagnoses,
    is_topic,
)
from mindsift.models.claims.condition import Condition
from mindsift.models.claims.verdict import Verdict

# Words read on each side of a mention. The bound keeps the time linear in the length of a post.
WINDOW = 70
# Characters from which a post's topic is judged.
_OPENING = 5000

_NOT_OF_THE_CONDITION = Verdict(False, "other_condition")


class CarefulDetector:
    def __init__(self, condition: Condition) -> None:
        self._reader = ProseReader(condition)
        self._is_mood = is_also_a_mood(condition.names)

    def __call__(self, text: str) -> Verdict:
        """Accept a post if any one mention holds up; otherwise give the most telling reason."""
        text = own_text(text)
        passages = self._reader.passages(text)
        rejections = []
        for mention in _mentions(passages):
            verdict = _judge(*mention, self._is_mood)
            if verdict.accepted:
                return verdict
            rejections.append(verdict)
        if not rejections:
            return Verdict(False, "no_diagnosis" if passages else "quoted")
        if self._is_implied(text[:_OPENING], passages):
            return Verdict(True, "own_diagnosis_implied")
        return min(rejections, key=lambda verdict: verdict == _NOT_OF_THE_CONDITION)

    def _is_implied(self, text: str, passages: list[Words]) -> bool:
        """Whether the post as a whole ties the condition to a diagnosis, where no one clause does."""
        is_of_topic = has_open_diagnosis(_mentions(passages)) and is_topic(text, self._reader)
        return is_of_topic or is_among_diagnoses(text, self._reader)


def _mentions(passages: list[Words]) -> Iterator[Mention]:
    for words in passages:
        for at, word in enumerate(words):
            if word in FORMS:
                yield Mention(words[max(0, at - WINDOW) : at], word, words[at + 1 : at + WINDOW])


def _judge(before: Words, word: str, after: Words, is_mood: bool) -> Verdict:
    if lex.CONDITIONS.isdisjoint([*before, *after]):
        return _NOT_OF_THE_CONDITION
    named, doubt = read_mention(before, word, after)
    if named is Named.OTHER and doubt == "negated" and names_exception(after):
        named, doubt = Named.CONDITION, None
    if doubt == "other_person" and includes_author_too(after):
        doubt = None
    is_nearby = named not in (Named.CONDITION, Named.OTHER) and is_named_nearby(before, after, named, is_mood)
    if named is not Named.CONDITION and not is_nearby and not is_listed_after(after, named):
        return _NOT_OF_THE_CONDITION
    if doubt := doubt or retraction(before, [word, *after]):
        return Verdict(False, doubt)
    return Verdict(True, "own_diagnosis" if named is Named.CONDITION else "own_diagnosis_named_nearby")
