name: bipolar
terms: [bipolar, bi polar, manic depres*, cyclothymi*]
ambiguous_terms: [bp1, bp2, bp 1, bp 2, bpii, bp ii]
lookalikes: [bipolar transistor, bipolar junction]
related_terms: [
  hypomani*, manic episode, lamictal, lamotrigine, depakote, valproate, on lithium, taking lithium,
  lithium carbonate,
]
subreddits: [bipolar, bipolar1, bipolar2, bipolarmemes, bipolarsos, cyclothymia, lamictal, manicdepression]
