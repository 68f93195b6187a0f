name: eating-disorder
terms: [eating disorder, anorexi*, bulimi*, bulemi*, binge eating, ednos, ed nos, osfed, arfid]
related_terms: [disordered eating, orthorexi*, body dysmorphi*, pro ana, proana, thinspo]
subreddits: [
  anorexianervosa, anorexiarecovery, arfid, bingeeatingdisorder, bulimia, eating_disorders, edanonymemes,
  edanonymous, fuckeatingdisorders, proed,
]
questionnaire: ede-q
