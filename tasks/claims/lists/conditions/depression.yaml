name: depression
terms: [
  depression, depresion, deppression, deppresion, depresssion, depresson, depressive disorder,
  depressive illness, depressive episode, major depressive,
  mild depressive, clinically depressed, mdd, dysthymi*,
]
ambiguous_terms: [depressed, depressive, ppd, pnd, trd]
lookalikes: [
  manic depres*, maniac depres*, bipolar depres*, bi polar depres*, st depression, segment depression,
  respiratory depression, cns depression, marrow depression, skull depression, chest depression,
  scapular depression, great depression, economic depression, tropical depression, depression era,
  depression glass, depression fracture, depressed skull, depressed fracture, depressed immune,
  depressed sternum, depressed scar, depressive personality, depressive type, depressed type,
]
related_terms: [
  ssri, snri, maoi, prozac, fluoxetine, zoloft, sertraline, lexapro, cipralex, escitalopram, celexa, citalopram,
  paxil, paroxetine, wellbutrin, welbutrin, bupropion, effexor, venlafaxine, pristiq, desvenlafaxine, cymbalta,
  duloxetine, remeron, mirtazapine, trazodone, amitriptyline, nortriptyline, trintellix, vortioxetine, viibryd,
  spravato, anhedoni*, seasonal affective,
]
subreddits: [
  anhedonia, anxietydepression, bupropion, cymbalta, depressed, depression_help, depression_memes,
  depressionregimens, dysthymia, effexor, eood, lexapro, postpartum_depression, prozac, ssris, wellbutrin_bupropion,
  zoloft,
]
questionnaire: bdi-ii
