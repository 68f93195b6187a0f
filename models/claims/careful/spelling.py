"""One spelling for each word that matters."""

import re
from functools import lru_cache

from mindsift.models.claims.careful.lexicon import ILLNESS, LINE_BREAK, is_illness
from mindsift.models.claims.careful.set_phrases import replace_set_phrases
from mindsift.models.claims.condition import DIAGNOSIS_TERMS
from mindsift.models.claims.terms import folded_pattern

DIAGNOSIS_WORD = re.compile(folded_pattern(DIAGNOSIS_TERMS), re.IGNORECASE)

# The plain form, and how people write it once apostrophes are dropped.
_VARIANTS = {
    ".": "!", ",": "… — – |", ":": "=", "and": "& + / n", "with": "w w/ wit wth whit", "without": "w/o",
    "because": "b/c bc cuz coz", "until": "till til untill", "including": "e.g. i.e. eg ie", "though": "tho",
    "dr": "dr.", "you": "u", "your": "ur", "been": "bin", "received": "recieved", "i am": "im iam",
    "i am a": "iama", "i have": "ive iv", "i would": "id", "i do not know": "idk", "he is": "hes",
    "she is": "shes", "who is": "whos", "it is": "its", "that is": "thats", "let us": "lets",
    "you are": "youre", "you have": "youve", "they are": "theyre", "they have": "theyve",
    "can not": "cant cannot", "will not": "wont", "am not": "aint", "have not": "havnt",
    "would have": "wouldve", "should have": "shouldve", "could have": "couldve",
}  # fmt: skip
_SPELLINGS = {"\n": LINE_BREAK} | {
    word: plain for plain, forms in _VARIANTS.items() for word in forms.split()
}
_CLITICS = {"m": "am", "ve": "have", "d": "would", "ll": "will", "re": "are", "s": "'s"}
_NEGATED = re.compile(r"(is|are|was|were|have|has|had|do|does|did|would|could|should)nt")
_DIAGNOSIS_ENDINGS = {"d": "diagnosed", "ing": "diagnosing", "e": "diagnose", "dx": "dx"}


def plain_words(tokens: list[str]) -> list[str]:
    return replace_set_phrases(" ".join(map(_spell, tokens))).split()


@lru_cache(maxsize=100_000)
def _spell(token: str) -> str:
    bare = token.replace("'", "")
    if stem := DIAGNOSIS_WORD.search(bare):
        return _diagnosis_form(bare, prefix=bare[: stem.start()])
    if bare in _SPELLINGS:
        return _SPELLINGS[bare]
    if negated := _NEGATED.fullmatch(bare):
        return f"{negated[1]} not"
    if token.startswith(("..", "-")):
        return ","
    word, _, clitic = token.partition("'")
    if is_illness(word):
        return ILLNESS
    return f"{word} {_CLITICS[clitic]}" if clitic in _CLITICS else bare


def _diagnosis_form(word: str, prefix: str) -> str:
    if prefix not in ("", "re", "mis", "miss", "self") or "stic" in word or "ab" in word:
        return "undiagnosed" if prefix == "un" else "diagnostic"
    form = next((form for ending, form in _DIAGNOSIS_ENDINGS.items() if word.endswith(ending)), "diagnosis")
    return f"{prefix.replace('miss', 'mis')} {form}".lstrip()
