# The topics of items 1 to 12 and 19 to 28 of the Eating Disorder Examination Questionnaire, as in eRisk Task 3.
# The examples were written by a language model for this project. They are not the instrument's wording,
# and no clinician has checked them.
name: ede-q
items:
  - id: 1
    title: Restraint over eating
    symptoms: [restrain]
    examples:
      - I've been restricting my calories to get thinner.
      - I eat as little as I can get away with.
      - I keep my portions tiny so I won't gain.
      - I'm cutting way back on food to lose weight.
      - I stop myself from eating even when I'm still hungry.
  - id: 2
    title: Avoidance of eating
    symptoms: [fast]
    examples:
      - I haven't eaten anything since yesterday on purpose.
      - I fast all day to lose weight.
      - I skip breakfast and lunch so I can get skinnier.
      - I'm 40 hours into my fast.
      - I starve myself for as long as I can.
  - id: 3
    title: Food avoidance
    symptoms: [avoidfood]
    examples:
      - I love pasta but I never let myself have it.
      - I cut out carbs and sugar so I don't get fat.
      - Pizza is one of my fear foods.
      - I only eat my safe foods.
      - I gave up all my favorite snacks to slim down.
  - id: 4
    title: Dietary rules
    symptoms: [rules]
    examples:
      - I never let myself go over 800 calories a day.
      - I weigh and log every bite I eat.
      - I'm not allowed to eat after six.
      - I have strict rules about what and when I can eat.
      - I count calories and have to stay under my limit.
  - id: 5
    title: Empty stomach
    symptoms: [empty]
    examples:
      - I love the feeling of being empty.
      - Hunger pangs make me feel like I'm getting thinner.
      - I can't stand having food in my stomach.
      - I feel clean and light when there's nothing inside me.
      - I hate feeling full and want to be empty again.
  - id: 6
    title: Flat stomach
    symptoms: [flat]
    examples:
      - All I want is a flat tummy.
      - I wish my belly didn't stick out.
      - I suck in my stomach all day.
      - I'd do anything to get rid of my belly fat.
      - I keep checking whether my stomach looks flat.
  - id: 7
    title: Preoccupation with food
    symptoms: [foodmind]
    examples:
      - I think about food every waking minute.
      - I can't focus in class because I'm adding up calories.
      - My head is full of what I'll eat next.
      - I'm so obsessed with food that I can't get any work done.
      - The food noise in my brain never stops.
  - id: 8
    title: Preoccupation with shape or weight
    symptoms: [weightmind]
    examples:
      - I can't stop thinking about my weight.
      - I'm so fixated on my body that I can't follow a conversation.
      - I body check constantly instead of working.
      - Thoughts about how big I look take over my day.
      - I obsess over the number on the scale.
  - id: 9
    title: Fear of losing control over eating
    symptoms: [losecontrol]
    examples:
      - I'm scared that if I start eating I won't be able to stop.
      - I'm terrified I'll binge again tonight.
      - I don't trust myself around food.
      - I can't keep snacks at home because I'd eat them all.
      - I worry that one bite will make me lose control.
  - id: 10
    title: Fear of weight gain
    symptoms: [feargain]
    examples:
      - I'm terrified of getting fat.
      - The thought of gaining a single pound makes me panic.
      - I'm so scared I'll put the weight back on.
      - I'm afraid to recover because I'll get bigger.
      - I dread seeing my weight go up.
  - id: 11
    title: Feeling fat
    symptoms: [feelfat]
    examples:
      - I feel so fat today.
      - I feel huge and disgusting.
      - People say I'm thin but I feel like a whale.
      - I feel enormous after every meal.
      - I can feel the fat all over my body.
  - id: 12
    title: Desire to lose weight
    symptoms: [thinner]
    examples:
      - I desperately need to be thinner.
      - I just want to be skinny.
      - I have to reach my goal weight.
      - I need to drop another ten pounds.
      - I'd give anything to weigh less.
  - id: 19
    title: Eating in secret
    symptoms: [secret]
    examples:
      - I only eat when nobody is around.
      - I hide food wrappers in my room.
      - I sneak into the kitchen at night to eat.
      - I binge in my car so nobody finds out.
      - I lie to my family about what I've eaten.
  - id: 20
    title: Guilt about eating
    symptoms: [foodguilt]
    examples:
      - I feel so guilty after I eat.
      - I hate myself for having that dessert.
      - Every meal feels like I did something wrong.
      - I ate too much and I'm so ashamed.
      - I regret eating dinner because it will make me fat.
  - id: 21
    title: Social eating
    symptoms: [socialeat]
    examples:
      - I can't eat in front of other people.
      - I feel like everyone is judging what's on my plate.
      - I skip dinners with friends so they won't watch me eat.
      - Eating in public makes me really anxious.
      - I hate it when someone looks at me while I'm eating.
  - id: 22
    title: Importance of weight
    symptoms: [weightworth]
    examples:
      - The scale decides whether I'm worth anything.
      - I only like myself when my weight goes down.
      - I feel like a failure when I gain a pound.
      - My self-worth depends on what I weigh.
      - Being a low weight is the only thing I'm proud of.
  - id: 23
    title: Importance of shape
    symptoms: [shapeworth]
    examples:
      - I'm only worth something if I look thin.
      - My self-esteem depends on how my body looks.
      - Nobody could love me with a body like mine.
      - I judge myself by the size of my waist and thighs.
      - Being the skinny one is my whole identity.
  - id: 24
    title: Reaction to prescribed weighing
    symptoms: [weighing]
    examples:
      - I panic if I can't weigh myself every morning.
      - I step on the scale several times a day.
      - I dread being weighed at the doctor's.
      - I'm too scared to get on the scale.
      - Weekly weigh-ins make me so upset.
  - id: 25
    title: Dissatisfaction with weight
    symptoms: [weightunhappy]
    examples:
      - I hate how much I weigh.
      - I'm at my highest weight and I'm miserable about it.
      - The number on the scale is never low enough for me.
      - I'm so unhappy with my weight.
      - I weighed myself and wanted to cry.
  - id: 26
    title: Dissatisfaction with shape
    symptoms: [shapeunhappy]
    examples:
      - I hate my body.
      - My thighs and arms disgust me.
      - I can't stand the way I'm built.
      - I wish I had a completely different figure.
      - I'm so unhappy with how my hips and stomach look.
  - id: 27
    title: Discomfort seeing body
    symptoms: [mirror]
    examples:
      - I can't bear to look in the mirror.
      - I shower in the dark so I don't see myself.
      - Photos of my body make me feel sick.
      - I caught my reflection and it ruined my day.
      - I hate seeing myself naked.
  - id: 28
    title: Discomfort with exposure
    symptoms: [exposure]
    examples:
      - I wear baggy clothes to hide my body.
      - I could never wear a swimsuit in public.
      - I don't let my partner see me undressed.
      - I hate people looking at my body.
      - I avoid locker rooms because I'm ashamed of how I look.
