# The nine topics of the Patient Health Questionnaire's depression scale.
# The examples were written by a language model for this project. They are not the instrument's wording,
# and no clinician has checked them.
name: phq-9
items:
  - id: 1
    title: Little interest or pleasure
    symptoms: [interest, pleasure]
    examples:
      - Nothing is fun for me anymore.
      - I've dropped all my hobbies.
      - The things I used to love bring me no joy now.
      - I don't care about anything these days.
      - I have no desire to go out or see my friends.
  - id: 2
    title: Feeling down, depressed or hopeless
    symptoms: [sad, hopeless]
    examples:
      - I've been really down and miserable lately.
      - I feel depressed and empty inside.
      - I can't see my life ever getting better.
      - I'm so sad that I cry most days.
      - I have no hope left.
  - id: 3
    title: Sleep problems
    symptoms: [sleep]
    examples:
      - I lie awake for hours every night.
      - I keep waking at 4am and can't fall asleep again.
      - I've been sleeping fourteen hours a day.
      - My insomnia has gotten really bad.
      - I've hardly slept all week.
  - id: 4
    title: Tiredness or little energy
    symptoms: [tired, energy]
    examples:
      - I'm exhausted all the time.
      - I have no energy at all.
      - I can barely drag myself out of bed.
      - I wake up tired no matter how long I sleep.
      - I'm worn out after doing the smallest thing.
  - id: 5
    title: Poor appetite or overeating
    symptoms: [appetite]
    examples:
      - I've lost my appetite completely.
      - I have to force myself to eat.
      - I can't stop eating lately.
      - I stuff myself with junk food every night.
      - I've barely eaten in days.
  - id: 6
    title: Feeling bad about oneself
    symptoms: [failure, selfhate, worthless, selfblame]
    examples:
      - I hate myself so much.
      - I'm a failure and I let everyone down.
      - I feel like a worthless waste of space.
      - I'm a disappointment to my parents.
      - Whenever something goes wrong I assume it's my fault.
  - id: 7
    title: Trouble concentrating
    symptoms: [focus]
    examples:
      - I can't focus on anything.
      - I read the same page over and over and nothing sinks in.
      - I can't even follow a TV show anymore.
      - I have constant brain fog.
      - My mind keeps wandering when I try to work.
  - id: 8
    title: Slowness or restlessness
    symptoms: [slow, agitation]
    examples:
      - I move and talk in slow motion these days.
      - My friends noticed how slowly I've been speaking.
      - My body feels like it's wading through mud.
      - I keep pacing around my room.
      - I can't stop fidgeting and bouncing my leg.
  - id: 9
    title: Thoughts of death or self-harm
    symptoms: [suicide, selfharm]
    examples:
      - I keep thinking about ending my life.
      - I wish I could go to sleep and never wake up.
      - Everyone would be better off if I were dead.
      - I get urges to hurt myself.
      - I've been suicidal for months.
