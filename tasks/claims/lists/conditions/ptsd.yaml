name: ptsd
terms: [ptsd, cptsd, post traumatic stress, posttraumatic stress]
related_terms: [emdr, prazosin, trauma therap*, emotional flashback]
subreddits: [cptsd, cptsdmemes, cptsdnextsteps, emdr, ptsdcombat]
symptoms:
  - I keep reliving what happened as if it were happening now.
  - I have nightmares about it almost every night.
  - The memories come back when I do not want them.
  - Anything that reminds me of it makes my heart pound and I start shaking.
  - I avoid the places and people that bring it back.
  - I try not to think or talk about what happened.
  - I blame myself for what was done to me.
  - I feel numb and cut off from everyone.
  - I am always on guard and never feel safe.
  - I jump at the smallest noise.
  - I get angry out of nowhere.
  - I cannot sleep because I keep listening for danger.
