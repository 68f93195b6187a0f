# What `careful` adds to RSDD's lists for every condition, beside the built-in conditions' own lists.
# Terms match whole words; `*` leaves an end open. Words whose everyday sense is the common one
# (suicide, therapy, lithium, mania, trauma) appear only in phrases: one use costs a user their place as a control.
terms: [
  mental health, mentally ill, mental hospital, mental breakdown, nervous breakdown, psych ward, psych med,
  psychiatr*, psychotherap*, my therapist, my psychologist, my counselor, my counsellor, my shrink, pdoc,
  in therapy, go to therapy, going to therapy, went to therapy, started therapy, see a therapist,
  seeing a therapist, behavioral therapy, behavioural therapy, dbt, electroconvulsive,
  suicidal, suicide attempt, attempted suicide, suicide hotline, suicidewatch, self harm*, selfharm*, self injury,
  schizophren*, schizoaffective, psychosis, psychotic episode, personality disorder, bpd, mood disorder,
  dissociative, depersonali*, dereali*,
  antipsychotic, anti psychotic, mood stabili*, abilify, aripiprazole, seroquel, quetiapine, zyprexa,
  olanzapine, risperdal, risperidone, latuda, lurasidone, clozapine, haldol, haloperidol, geodon, rexulti, vraylar,
]
subreddits: [
  adultsurvivors, adultselfharm, alcoholicsanonymous, antidepressants, askatherapist, askpsychiatry,
  borderlinepdisorder, bpdmemes, dbtselfhelp, did, dissociation, madeofstyrofoam, malementalhealth,
  mentalhealthsupport, mentalhealthuk, mentalillness, opiatesrecovery, psychosis, redditorsinrecovery,
  sanctionedsuicide, schizoaffective, schizoid, schizophrenia, selfharm, stopdrinking, suicidebereavement,
  talktherapy, therapy, trollcoping,
]
