name: ocd
terms: [ocd, obsessive compulsive]
ambiguous_terms: [pure o]
lookalikes: [obsessive compulsive personality, ocd lesion]
related_terms: [
  hocd, rocd, pocd, intrusive thought, luvox, fluvoxamine, anafranil, clomipramine, trichotillomania,
  dermatillomania,
]
subreddits: [compulsiveskinpicking, hocd, ocd, ocdmemes, ocdrecovery, rocd, trichsters]
symptoms:
  - Horrible thoughts get stuck in my head and I cannot make them stop.
  - I check the locks and the stove over and over.
  - I wash my hands until they are raw.
  - I am terrified of germs and of touching things.
  - I have to repeat things until they feel just right.
  - I count in my head or something bad will happen.
  - I am afraid that I might hurt someone, though I never want to.
  - I keep asking for reassurance and it never lasts.
  - It upsets me badly when things are not in order.
  - I go over the same memory for hours to be sure of what I did.
  - I cannot throw anything away.
  - My rituals take up hours of every day.
