"""The word classes of the grammar. Words are lower-case, with contractions written out."""

import re

# Tokens that `prose` puts in place of phrases.
CONDITION = "<condition>"
CONDITION_ADJECTIVE = "<condition-adjective>"
ILLNESS = "<illness>"
TIME = "<time>"
QUOTATION = "<quotation>"
LINE_BREAK = "¶"


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _with_plurals(text: str) -> frozenset[str]:
    return words(text) | {f"{word}s" for word in text.split()}


def any_of(choices: frozenset[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(choices)))})"


CONDITIONS = frozenset({CONDITION, CONDITION_ADJECTIVE})
AILMENTS = CONDITIONS | {ILLNESS}
SENTENCE_ENDS = frozenset({".", "?", ";", LINE_BREAK, QUOTATION})
COORDINATORS = words("and but or nor so then yet plus")
SUBORDINATORS = words(
    """after although as because before if once since that though unless until when whenever where whereas
    whether which while who why how what"""
)
CLAUSE_EDGES = SENTENCE_ENDS | COORDINATORS | SUBORDINATORS | words(", : ( )")
PREPOSITIONS = words(
    """about against among around at between by despite during except following for from in into like of off
    on over through to towards under upon versus vs with without"""
)
ARTICLES = words("a an the this these those another some any no several multiple both")
POSSESSIVES = words("my our your his her their its 's")

FIRST_PERSON = words("i me my myself mine")
SUBJECT_PRONOUNS = words("i we you he she they")
PRONOUNS = SUBJECT_PRONOUNS | FIRST_PERSON | words("it him her them us himself herself yourself there")
CLINICIANS = _with_plurals(
    """doctor doc dr gp pcp physician psychiatrist psychologist psych pdoc therapist shrink counselor
    counsellor specialist neurologist neuropsychologist professional clinician nurse practitioner provider
    pediatrician paediatrician midwife ob obgyn consultant hospital clinic ward va er"""
)
PEOPLE = _with_plurals(
    """mom mum mother mama dad father parent stepmom stepdad sister sis brother bro sibling twin son
    daughter child kid baby toddler teen teenager wife husband hubby spouse partner girlfriend boyfriend gf
    bf fiance fiancee fiancé fiancée ex aunt uncle cousin niece nephew grandma grandmother grandpa
    grandfather grandparent granddaughter grandson relative member mil fil sil bil friend bff buddy mate pal
    roommate flatmate housemate neighbor neighbour coworker colleague boss manager employee classmate
    teacher student client patient customer guy girl boy man woman lady dude person adult veteran soldier
    someone somebody anyone anybody everyone everybody nobody people folk men women children other op
    character protagonist author actor singer dog cat pet puppy stranger redditor youngest oldest eldest
    family nan nana gran granny"""
)
AMATEURS = words(
    """webmd google internet online website site web quiz quizzes buzzfeed reddit tumblr tiktok twitter
    facebook youtube instagram wikipedia chatgpt ai app meme memes thread sub subreddit video article
    armchair horoscope psychic myself self you"""
)

BE = words("am is are was were be been being")
HAVE = words("have has had having")
GET = words("get gets got gotten getting became become")
AUXILIARIES = BE | HAVE | GET | words("do does did")
MODALS = words("would could should might may can will shall must gonna wanna")
NEGATORS = words("not never no neither nor without none")
HEDGES = words(
    """almost nearly probably maybe perhaps possibly possible potentially potential likely hopefully
    basically practically essentially suspected hypothetically hypothetical theoretically future fake
    hardly pending"""
)
SELF_MADE = words("self unofficially unofficial informally informal jokingly armchair")
MISTAKEN = words(
    "mis wrongly wrong wrongfully incorrectly incorrect falsely false mistakenly mistaken erroneously"
)
_ADVERBS = words(
    """just also now then later soon already once twice ever even first still since too both all again
    always long very only indeed however therefore thus myself re yesterday today afterwards somehow
    sometime earlier often instead actually well anyway please""",
) | {TIME}
_NOT_ADVERBS = words("family july emily kelly molly lily sally billy holly ally elderly belly bully italy")

# What can be done with an illness or a diagnosis that one has.
HOLDING_VERBS = words(
    """receive received receiving given handed earned obtained carry carrying hold suffer suffers suffered
    suffering struggle struggles struggled struggling deal deals dealt dealing live lives lived living
    battle battles battled battling fight fought fighting cope coped coping experience experienced developed
    discharged admitted released hospitalized hospitalised
    carried held slapped labeled labelled"""
)
_VERBS = HOLDING_VERBS | words(
    """went go goes going came come comes saw see seen seeing took take takes taking taken gave give gives
    put told tell tells said say says felt feel feels fell lost left made make makes began begin spent sent
    kept found thought think thinks knew know knows quit ran run runs hit hits sucks seems seem looks look
    sounds mean means meant cause causes causing leads lead led leading brought brings mimics mimic explains
    triggers helps help need needs want wants tend tends started starts set sets kicks turns turn try trying
    believe suspect guess wonder hope fear worry read heard understand broke grew met wrote slept woke beat
    gone done affects stop"""
)
_ADJECTIVES_IN_ED = words(
    """generalized generalised mixed related induced unspecified advanced prolonged agitated masked delayed
    untreated treated combined complicated fledged extended marked called based severed undiagnosed"""
)
_ILLNESSES = _with_plurals(
    """cancer tumor tumour lump chemo diabetes diabetic asthma epilepsy lupus arthritis crohn celiac coeliac
    ibs ibd ms pcos pots eds cfs hiv herpes hsv hpv lyme mono covid pneumonia migraine apnea apnoea insomnia
    narcolepsy thyroid hashimoto parkinson alzheimer dementia autism autistic asd asperger aspie dyslexia
    dyslexic tourette adhd ocd ptsd cptsd bpd gad pmdd bipolar anxiety schizophrenic schizoaffective
    borderline anorexia bulimia depression dysphoria disorder disease syndrome deficiency infection injury
    concussion tbi stroke allergy tinnitus t1 t1d t2 t2d bp bd bp1 bp2 bpii burnout audhd mdd aspd dysthymia
    cyclothymia agoraphobia arfid dyspraxia dyscalculia gout"""
)
_ILLNESS_ENDINGS = tuple(words("itis osis emia algia pathy phrenia phobia thyroidism noma phoma"))
_NOT_ILLNESSES = words("diagnosis prognosis hypnosis empathy sympathy apathy academia homophobia")
# Where one of these comes up, depression and anxiety are likely to be symptoms of something else.
SIGNS_OF_ANOTHER = words(
    """mania manic hypomania hypomanic lithium lamictal lamotrigine stabilizer stabilizers psychosis stimulant
    stimulants adderall vyvanse ritalin concerta methylphenidate neurodivergent"""
)
_FUNCTION_WORDS = CLAUSE_EDGES | PREPOSITIONS | ARTICLES | POSSESSIVES | PRONOUNS | NEGATORS


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and word not in _NOT_ADVERBS)


def is_verb(word: str) -> bool:
    regular_past = len(word) > 4 and word.endswith("ed") and word not in _ADJECTIVES_IN_ED
    return regular_past or word in _VERBS or word in AUXILIARIES or word in MODALS


def is_illness(word: str) -> bool:
    return word in _ILLNESSES or (word.endswith(_ILLNESS_ENDINGS) and word not in _NOT_ILLNESSES)


def is_modifier(word: str) -> bool:
    """Whether the word can stand between a determiner and its noun."""
    return word not in _FUNCTION_WORDS and not is_verb(word)
