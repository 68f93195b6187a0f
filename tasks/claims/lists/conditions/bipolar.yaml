name: bipolar
terms: [bipolar, bi polar, manic depres*, cyclothymi*]
ambiguous_terms: [bp1, bp2, bp 1, bp 2, bpii, bp ii]
lookalikes: [bipolar transistor, bipolar junction]
related_terms: [
  hypomani*, manic episode, lamictal, lamotrigine, depakote, valproate, on lithium, taking lithium,
  lithium carbonate,
]
subreddits: [bipolar, bipolar1, bipolar2, bipolarmemes, bipolarsos, cyclothymia, lamictal, manicdepression]
symptoms:
  - I have hardly slept for days and I am not even tired.
  - My thoughts are racing so fast that I cannot keep up with them.
  - I talk so quickly that nobody can get a word in.
  - I feel unstoppable, as if I could do anything.
  - I blew all my savings in one weekend.
  - I started five big projects at once and finished none.
  - Everything irritates me and I keep snapping at people.
  - When I am up I take risks that I regret later.
  - My mood swings from sky high to rock bottom.
  - After a high I crash and cannot get out of bed for weeks.
  - I feel empty and hopeless again.
  - I have lost interest in everything I used to enjoy.
