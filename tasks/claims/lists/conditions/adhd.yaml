name: adhd
terms: [adhd, ad/hd, audhd, attention deficit]
ambiguous_terms: [add]
related_terms: [
  adderall, adderal, ritalin, methylphenidate, concerta, vyvanse, elvanse, lisdexamfetamine, dexedrine,
  strattera, atomoxetine, focalin, executive dysfunction,
]
subreddits: [add, adhd, adhd_anxiety, adhd_programmers, adhdmeme, adhduk, adhdwomen, twoxadhd, vyvanseadhd]
questionnaire: asrs
