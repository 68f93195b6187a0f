name: ocd
terms: [ocd, obsessive compulsive]
ambiguous_terms: [pure o]
lookalikes: [obsessive compulsive personality, ocd lesion]
related_terms: [
  hocd, rocd, pocd, intrusive thought, luvox, fluvoxamine, anafranil, clomipramine, trichotillomania,
  dermatillomania,
]
subreddits: [compulsiveskinpicking, hocd, ocd, ocdmemes, ocdrecovery, rocd, trichsters]
