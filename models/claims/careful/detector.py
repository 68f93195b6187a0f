"""Each use of the word "diagnose" is read as a clause: with what, who, and whether it is asserted."""

from mindsift.models.claims.careful import lexicon as lex
from mindsift.models.claims.careful.illnesses import Named, names_exception
from mindsift.models.claims.careful.mentions import FORMS, read_mention
from mindsift.models.claims.careful.nearby import is_named_nearby
from mindsift.models.claims.careful.people import includes_author_too
from mindsift.models.claims.careful.phrases import Words
from mindsift.models.claims.careful.prose import ProseReader
from mindsift.models.claims.careful.retractions import retraction
from mindsift.models.claims.condition import Condition
from mindsift.models.claims.verdict import Verdict

# Words read on each side of a mention. The bound keeps the time linear in the length of a post.
WINDOW = 70

_NOT_OF_THE_CONDITION = Verdict(False, "other_condition")


class CarefulDetector:
    def __init__(self, condition: Condition) -> None:
        self._reader = ProseReader(condition)

    def __call__(self, text: str) -> Verdict:
        """Accept a post if any one mention holds up; otherwise give the most telling reason."""
        passages = self._reader.passages(text)
        rejections = []
        for words in passages:
            for at in (position for position, word in enumerate(words) if word in FORMS):
                verdict = _judge(words[max(0, at - WINDOW) : at], words[at], words[at + 1 : at + WINDOW])
                if verdict.accepted:
                    return verdict
                rejections.append(verdict)
        if not rejections:
            return Verdict(False, "no_diagnosis" if passages else "quoted")
        return min(rejections, key=lambda verdict: verdict == _NOT_OF_THE_CONDITION)


def _judge(before: Words, word: str, after: Words) -> Verdict:
    if lex.CONDITIONS.isdisjoint([*before, *after]):
        return _NOT_OF_THE_CONDITION
    named, doubt = read_mention(before, word, after)
    if named is Named.OTHER and doubt == "negated" and names_exception(after):
        named, doubt = Named.CONDITION, None
    if doubt == "other_person" and includes_author_too(after):
        doubt = None
    if named is Named.OTHER or (named is not Named.CONDITION and not is_named_nearby(before, after, named)):
        return _NOT_OF_THE_CONDITION
    if doubt := doubt or retraction(before, [word, *after]):
        return Verdict(False, doubt)
    return Verdict(True, "own_diagnosis" if named is Named.CONDITION else "own_diagnosis_named_nearby")
