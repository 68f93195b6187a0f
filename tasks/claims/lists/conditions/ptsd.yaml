name: ptsd
terms: [ptsd, cptsd, post traumatic stress, posttraumatic stress]
related_terms: [emdr, prazosin, trauma therap*, emotional flashback]
subreddits: [cptsd, cptsdmemes, cptsdnextsteps, emdr, ptsdcombat]
