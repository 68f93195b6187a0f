"""Claims that the author goes on to take back."""

from mindsift.tasks.claims.careful import lexicon as lex
from mindsift.tasks.claims.careful.phrases import Words, phrase, up_to

_ANOTHER = r"(?:(?!also |too |<condition> |and |not )[^ .,?¶]+ ){0,5}<illness>(?! too| also| and <condition>)"
_OVERTURNED = phrase(
    r"mis diagnos(?:ed|is)(?! (?:with|as|of) ANY{0,2}<illness>)"
    r"|(?:diagnosis|which|that|they|doctors?) (?:\w+ly |turned out to be |ended |got )?(?:was |is |were |be |being |out to be )(?:\w+ly |all |dead )?(?:wrong|incorrect|a mistake|mistaken)(?! with)"
    r"|turn(?:s|ed) out (?:to be |it was |they were )(?:wrong|incorrect|a mistake|something else)|(?:wrong|incorrect) diagnosis"
    r"|(?:it (?:was|is)|i (?:do|did)|i was|i) (?:not|never) (?:\w+ly |even )?(?:have |had )?<condition(?:-adjective)?>(?= at all| after all| ,| \.| ¶| it | but| i )(?<!am not <condition-adjective>)"
    rf"|turn(?:s|ed) out (?:, )?(?:that )?(?:to (?:\w+ly )?be|it (?:was|is)|i (?:\w+ly |just )?(?:have|had|am|was)) {_ANOTHER}"
    rf"|(?:actually|really|in reality ,?) ?(?:i |it )?(?:have|had|was|is|am|being) {_ANOTHER}"
    rf"|(?:was|is|am|be) (?:actually|really) {_ANOTHER}"
    rf"|(?:changed|corrected|revised|switched|updated|amended|upgraded) (?:it |that |(?:my|the) diagnosis )?to {_ANOTHER}"
    rf"|(?:re|correctly) diagnosed (?:me )?(?:<time> )?(?:with|as) {_ANOTHER}|<illness> (?:instead|all along)"
    rf"|(?:realized|realised|discovered|figured out|found out) (?:that )?it (?:was|is) {_ANOTHER}"
)
_DISOWNED = phrase(
    r"/s|jk|just kidding|(?:is|was) (?:a |all a )?(?:total |complete )?lie|(?:which|that) (?:is|was) not true"
    r"|(?:but|\(|\.|which) i (?:was not|have not|never was|am not|lied)(?= [.,)¶])"
)


def retraction(after: Words) -> str | None:
    this_sentence = up_to(after, lex.SENTENCE_ENDS)
    if _DISOWNED.search(" ".join([*after[: len(this_sentence) + 6], "."])):
        return "not_asserted"
    return "misdiagnosis" if _OVERTURNED.search(" ".join([*after, "."])) else None
