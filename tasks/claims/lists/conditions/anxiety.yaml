name: anxiety
terms: [anxiety, anxeity, anixety, panic disorder, social phobia, agoraphobi*]
ambiguous_terms: [gad]
lookalikes: [range anxiety]
related_terms: [
  antianxiety, panic attack, benzo, benzodiazepine, xanax, alprazolam, klonopin, clonazepam, ativan, lorazepam,
  valium, diazepam, buspar, buspirone, hydroxyzine,
]
subreddits: [
  agoraphobia, anxiety, anxietyhelp, anxietymemes, benzorecovery, healthanxiety, panicattack, panicdisorder,
]
questionnaire: gad-7
