"""Claims that the author goes on to take back."""

from mindsift.models.claims.careful import lexicon as lex
from mindsift.models.claims.careful.phrases import Words, back_to, phrase, up_to

_ANOTHER = (
    r"(?:(?!also |too |<condition> |and |not |diagnosed |\w+ing )[^ .,;?¶]+ ){0,4}<illness>"
    r"(?! too| also| and <condition>| <illness> too)"
)
_WRONG = r"(?:\w+ly |all |dead )?(?:wrong|incorrect|a mistake|mistaken|an error|something else)"
_LEARNED = r"(?:reali[sz]ed|discovered|figured out|found out|find out|learn)(?: that)?"
_TURNED_OUT = r"turn(?:s|ed) out(?: ,)?(?: that)?"

_CALLED_WRONG = phrase(
    r"(?<!often )(?<!not )mis diagnos(?:ed|is)(?! (?:with|as|of) ANY{0,2}<illness>)",
    rf"(?:diagnosis|doctors?) (?:\w+ly )?(?:was|is|were|got being|got it) {_WRONG}(?! with)",
    rf"^[^.?¶]*(?:[.,;]|but|and) (?:that|they|he|she) (?:was|were) {_WRONG}(?! with| about| to)",
    rf"which (?:was|is) {_WRONG}(?! for)|{_TURNED_OUT} (?:to be|it was|they were) {_WRONG}",
    r"(?:wrong|incorrect) diagnosis|(?:\(|<condition>) (?:wrongly|incorrectly|mistakenly|falsely) [).,]",
    r"(?:it (?:was|is)|i (?:do|did)|i) (?:not|never) (?:\w+ly |even )?(?:have |had )?<condition>"
    r" (?:at all|after all|[,.;¶]|it|but|i)",
    r"(?:was|been|got) (?:\w+ly |later |since )?(?:retracted|withdrawn|overturned|reversed|ruled out)",
    r"i (?:do not have|did not have|never had) it [.,;¶]",
)
_REPLACED = phrase(
    rf"{_TURNED_OUT} (?:to (?:\w+ly )?be|it (?:was|is)|i (?:\w+ly |just )?(?:have|had|am|was)) {_ANOTHER}",
    rf"it got being {_ANOTHER}",
    rf"(?:actually|in reality(?: ,)?) (?:i |it )?(?:have|had|was|is|am|being) {_ANOTHER}",
    rf"(?:was|is|am|be) (?:actually|really) {_ANOTHER}",
    r"(?:[.,;]|but|when) it was (?:\w+ly |just )?(?:an? )?<illness>(?! that| which| initially)",
    rf"(?:before|until) ANY{{1,3}}{_LEARNED} i (?:had|have|was) {_ANOTHER}",
    rf"(?:{_LEARNED}|now ANY{{1,2}}(?:says?|knows?)) it (?:was|is) {_ANOTHER}",
    rf"(?:amended|(?:re|correctly) diagnosed (?:me )?(?:<time> )?(?:with|as)) {_ANOTHER}",
    r"<illness> (?:instead|all along)",
)
_PROVISIONAL = lex.words("originally initially original initial")
_BUT_ANOTHER = phrase(rf"but (?:(?!also |my )ANY){{1,7}}{_ANOTHER}")
_DISOWNED = phrase(
    r"/s|jk|just kidding|(?:is|was) (?:all )?a (?:total |complete )?lie",
    r"(?:which|that) (?:(?:is|was) not true|never happened)",
    r"(?:but|and|which|[(.,]) i (?:was not|have not|never was|never have|lied|was lying) [.,;)¶]",
    r"i made (?:it|that) up",
)
# A mistake or a denial that the diagnosis put an end to.
_BEFORE_THE_DIAGNOSIS = phrase(
    r"(?:after|despite) ANY{0,6}mis diagnos\w+", r"(?:convinced|told) myself ANY{1,9}\w+"
)
# What comes after these is about someone else, or is only a suspicion.
_OUT_OF_SCOPE = lex.PEOPLE | lex.words("wonder wondering think suspect maybe might could if whether")


def retraction(before: Words, onwards: Words) -> str | None:
    """The reason, if the words from the mention onwards withdraw it."""
    sentence = up_to(onwards, lex.SENTENCE_ENDS)
    if _DISOWNED.search(" ".join([*onwards[: len(sentence) + 6], "."])):
        return "not_asserted"

    sequel = _BEFORE_THE_DIAGNOSIS.sub("", " ".join([*up_to(onwards, _OUT_OF_SCOPE), "."]))
    if _CALLED_WRONG.search(sequel) or (lex.ILLNESS in sequel and _REPLACED.search(sequel)):
        return "misdiagnosis"
    is_provisional = _PROVISIONAL & {
        *back_to(before, lex.SENTENCE_ENDS),
        *up_to(sentence, frozenset({"but"})),
    }
    return "misdiagnosis" if is_provisional and _BUT_ANOTHER.search(" ".join(sentence)) else None
