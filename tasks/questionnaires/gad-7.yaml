# The seven topics of the Generalized Anxiety Disorder scale.
# The examples were written by a language model for this project. They are not the instrument's wording,
# and no clinician has checked them.
name: gad-7
items:
  - id: 1
    title: Feeling nervous, anxious or on edge
    symptoms: [anxious]
    examples:
      - I'm anxious from the moment I wake up.
      - I've been a nervous wreck all week.
      - I feel on edge constantly.
      - My anxiety is through the roof.
      - My heart races and my stomach is in knots from nerves.
  - id: 2
    title: Uncontrollable worry
    symptoms: [worry]
    examples:
      - I can't stop worrying no matter what I try.
      - My anxious thoughts spiral and I can't switch them off.
      - I know it's irrational but I keep worrying anyway.
      - The same worry loops in my head all night.
      - My overthinking is out of control.
  - id: 3
    title: Worrying about many things
    symptoms: [worrymuch]
    examples:
      - I worry about absolutely everything.
      - If it's not money it's my health or my job that I'm stressing over.
      - I always find something new to worry about.
      - I fret over every tiny thing.
      - I have a hundred worries going at once.
  - id: 4
    title: Trouble relaxing
    symptoms: [relax]
    examples:
      - I can never unwind.
      - Even on vacation I can't relax.
      - My shoulders and jaw are always tense.
      - I don't remember the last time I felt calm.
      - I try to rest but my body stays wound up.
  - id: 5
    title: Restlessness
    symptoms: [agitation]
    examples:
      - I'm so restless that I can't sit still.
      - I keep pacing around my room.
      - I can't stop fidgeting and bouncing my leg.
      - I have to get up and move every few minutes.
      - I feel like I want to crawl out of my skin.
  - id: 6
    title: Irritability
    symptoms: [irritable]
    examples:
      - Every little thing annoys me lately.
      - I keep snapping at people for no reason.
      - I have such a short temper these days.
      - I'm cranky and irritated from morning to night.
      - I have no patience with anyone anymore.
  - id: 7
    title: Fear that something awful will happen
    symptoms: [dread]
    examples:
      - I have a constant sense of impending doom.
      - I'm scared something terrible is about to happen.
      - I always expect the worst.
      - Whenever the phone rings I'm sure someone has died.
      - I live in dread of the next disaster.
