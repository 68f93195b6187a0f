# The 21 topics of the Beck Depression Inventory-II, numbered as in eRisk Task 1.
# The examples were written by a language model for this project. They are not the instrument's wording,
# and no clinician has checked them.
name: bdi-ii
items:
  - id: 1
    title: Sadness
    symptoms: [sad]
    examples:
      - I've been really down and miserable lately.
      - There's this heavy sadness in me that never lifts.
      - I wake up unhappy and go to bed unhappy.
      - I'm just so sad these days and I don't know why.
      - My mood has been low for weeks.
      - I feel depressed and empty inside.
  - id: 2
    title: Pessimism
    symptoms: [hopeless]
    examples:
      - I can't see my life ever getting better.
      - I have no hope left for what's ahead of me.
      - When I picture my future it's just bleak.
      - I'm sure things will keep going wrong for me.
      - I don't think I have a future.
      - Nothing I try is ever going to work out, so why bother.
  - id: 3
    title: Past failure
    symptoms: [failure]
    examples:
      - I've messed up everything I ever tried.
      - My whole life has been one failure after another.
      - I'm thirty and I have achieved nothing.
      - I keep thinking about all the times I failed.
      - I'm a failure and I let everyone down.
      - I flunked out, lost my job and wasted my life.
  - id: 4
    title: Loss of pleasure
    symptoms: [pleasure]
    examples:
      - Nothing is fun for me anymore.
      - The things I used to love bring me no joy now.
      - I play my favorite games and feel nothing.
      - I can't remember the last time I enjoyed myself.
      - Even good things leave me numb.
      - Music and food used to make me happy but now it's all flat.
  - id: 5
    title: Guilty feelings
    symptoms: [guilt]
    examples:
      - The guilt is eating me alive.
      - I carry so much guilt over what I did.
      - I always feel like I've done something wrong.
      - I can't forgive myself for hurting them.
      - I feel awful and guilty about not being there for her.
      - I'm ashamed and full of regret every day.
  - id: 6
    title: Punishment feelings
    symptoms: [punish]
    examples:
      - It's like the universe is punishing me.
      - I deserve all the bad things that happen to me.
      - I think God is making me pay for what I did.
      - This must be my karma for being a bad person.
      - I keep waiting for the punishment I have coming.
      - My life feels like a sentence I'm serving.
  - id: 7
    title: Self-dislike
    symptoms: [selfhate]
    examples:
      - I hate myself so much.
      - I can't stand the person I've become.
      - I'm disgusted with who I am.
      - I have zero self-esteem left.
      - I've never liked myself.
      - I've let myself down so badly that I don't believe in myself anymore.
  - id: 8
    title: Self-criticalness
    symptoms: [selfblame]
    examples:
      - I beat myself up over every little mistake.
      - Whenever something goes wrong I assume it's my fault.
      - I'm my own worst critic.
      - I keep telling myself how stupid I am.
      - I pick apart everything I say and do.
      - I'm really hard on myself and never think I did well enough.
  - id: 9
    title: Suicidal thoughts or wishes
    symptoms: [suicide]
    examples:
      - I keep thinking about ending my life.
      - I wish I could go to sleep and never wake up.
      - I don't want to be alive anymore.
      - I've been suicidal for months.
      - I want to die.
      - I've thought about suicide but I couldn't do that to my family.
  - id: 10
    title: Crying
    symptoms: [cry]
    examples:
      - I cry myself to sleep most nights.
      - I burst into tears over nothing.
      - I've been crying all day and can't stop.
      - I broke down sobbing at work again.
      - I want to cry but the tears won't come.
      - I tear up so easily these days.
  - id: 11
    title: Agitation
    symptoms: [agitation]
    examples:
      - I'm so on edge that I can't sit still.
      - I keep pacing around my room.
      - I feel jittery and tense all day.
      - I can't stop fidgeting and bouncing my leg.
      - I'm restless, like I want to crawl out of my skin.
      - I get so worked up that I can't calm down.
  - id: 12
    title: Loss of interest
    symptoms: [interest]
    examples:
      - I don't care about anything anymore.
      - I've dropped all my hobbies.
      - I have no desire to see my friends.
      - Nothing holds my interest these days.
      - I stopped caring about people and just keep to myself.
      - I can't be bothered with the things I used to be into.
  - id: 13
    title: Indecisiveness
    symptoms: [indecision]
    examples:
      - I can't make up my mind about anything.
      - Even choosing what to eat overwhelms me.
      - I go back and forth on every decision for days.
      - I'm so indecisive lately.
      - I freeze whenever I have to choose.
      - I let other people decide because I just can't.
  - id: 14
    title: Worthlessness
    symptoms: [worthless]
    examples:
      - I'm completely useless.
      - I feel like a worthless waste of space.
      - I'm just a burden to everyone around me.
      - I have nothing to offer anybody.
      - Everyone else is worth more than me.
      - I don't matter and I'm never good enough.
  - id: 15
    title: Loss of energy
    symptoms: [energy]
    examples:
      - I have no energy at all.
      - I can barely drag myself out of bed.
      - I feel drained before the day even starts.
      - Taking a shower uses up all the strength I have.
      - My energy levels have been so low lately.
      - I'm sluggish and running on empty.
  - id: 16
    title: Changes in sleeping pattern
    symptoms: [sleep]
    examples:
      - I lie awake for hours every night.
      - I've been sleeping fourteen hours a day.
      - I keep waking at 4am and can't fall asleep again.
      - My insomnia has gotten really bad.
      - My sleep schedule is a total mess.
      - I've hardly slept all week.
  - id: 17
    title: Irritability
    symptoms: [irritable]
    examples:
      - Every little thing annoys me lately.
      - I keep snapping at people for no reason.
      - I have such a short temper these days.
      - I'm cranky and irritated from morning to night.
      - I get angry so easily now.
      - I have no patience with anyone anymore.
  - id: 18
    title: Changes in appetite
    symptoms: [appetite]
    examples:
      - I'm never hungry anymore.
      - I have to force myself to eat.
      - I've lost my appetite completely.
      - I can't stop eating lately.
      - I'm constantly hungry and craving junk food.
      - I've barely eaten in days.
  - id: 19
    title: Concentration difficulty
    symptoms: [focus]
    examples:
      - I can't focus on anything.
      - I read the same page over and over and nothing sinks in.
      - My mind keeps wandering when I try to work.
      - I have constant brain fog.
      - I zone out in the middle of conversations.
      - My concentration has gotten terrible.
  - id: 20
    title: Tiredness or fatigue
    symptoms: [tired]
    examples:
      - I'm exhausted all the time.
      - I wake up tired no matter how long I sleep.
      - I'm worn out after doing the smallest thing.
      - The fatigue keeps me from doing anything.
      - I'm so tired that I had to cancel my plans again.
      - I feel physically and mentally wiped out.
  - id: 21
    title: Loss of interest in sex
    symptoms: [sex]
    examples:
      - My sex drive is gone.
      - I'm never in the mood for sex anymore.
      - My libido has been really low lately.
      - I don't want to be intimate with my partner.
      - Sex feels like a chore to me now.
      - Nothing turns me on these days.
