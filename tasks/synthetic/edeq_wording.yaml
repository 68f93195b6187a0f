# Invented sentences for synthetic EDE-Q users. They were written without sight of the questionnaire's
# examples, and the few that came out alike by chance were reworded, so that a model which matches
# sentences against those examples gets no head start.

signs:
  "1":
    - I halve whatever is on my plate so the jeans keep fitting
    - dinner was three crackers because I am cutting back again
    - I keep shrinking my portions even though I am starving
    - I stop after a few bites and tell everyone I am full
    - my lunches have got tiny, on purpose
  "2":
    - nothing but black coffee from sunrise until bedtime
    - hour nineteen of my fast and I am getting dizzy
    - I skipped breakfast and lunch to make up for the weekend
    - I see how long I can hold out before my first bite
    - I made it through a whole shift and the evening on water alone
  "3":
    - I adore pasta but it is banned from my kitchen
    - bread, cheese and chocolate are all on my forbidden list
    - I turned down my own birthday cake
    - I have not let myself touch pizza since spring
    - I only allow my safe foods, mostly cucumber and rice cakes
  "4":
    - every gram goes on the kitchen scale and into the tracker
    - the kitchen closes at five for me, no exceptions
    - going one calorie over my cap ruins the entire day
    - I have to earn each snack with ten thousand steps
    - I plan tomorrow's intake to the last almond
  "5":
    - that hollow rumbling makes me feel clean
    - I can only fall asleep when there is nothing inside me
    - a growling gut is my gold star for the day
    - I cannot stand the sensation of a meal sitting in me
    - being running-on-fumes hungry is the only time I am calm
  "6":
    - I want my midriff to look like an ironing board
    - I would give anything to be rid of this pouch under my navel
    - I check sideways each morning whether my tummy sticks out
    - I do crunches at midnight so that my middle lies level
    - the slightest bloat and I am pressing it down with my hands
  "7":
    - I reread the same page five times because I was adding up lunch
    - I zoned out of the meeting planning what I could have for supper
    - my brain is a nonstop menu and I get no work done
    - I missed half the film doing snack arithmetic
    - I scroll recipes for hours when I should be revising
  "8":
    - I lost the thread of the lecture wondering how wide my thighs looked on the chair
    - this morning's number keeps looping in my head at work
    - I cannot follow a conversation while I am comparing arms with everyone
    - I flunked the quiz because all I could think of was my waistband
    - body checking eats up the hours I meant to study
  "9":
    - if I open the biscuits I know I will not be able to stop
    - buffets terrify me because one bite turns into everything
    - I keep the cupboards bare since I do not trust myself
    - I can feel a binge coming and it scares me
    - I dread being home alone with a full fridge
  "10":
    - I had a nightmare that the scale went up two pounds
    - the doctor wants me five kilos heavier and I am panicking
    - the holidays petrify me because I might come back bigger
    - I refused the medication since it can make you put on pounds
    - going up a size is the worst thing I can imagine
  "11":
    - I am a whale today whatever anyone says
    - I swear I can feel myself spilling over the seat
    - I feel enormous next to my friends
    - everything jiggles and I feel like a lump of lard
    - I woke up feeling twice my size
  "12":
    - ten more pounds off and maybe I can be happy
    - I hit my goal and instantly set a lower one
    - all I want for my birthday is to be smaller
    - I am desperate to get back to my lowest number
    - I need to be skinnier by June, whatever it takes
  "19":
    - I bury the wrappers at the bottom of the bin
    - the takeaway gets finished in a lay-by and the evidence dumped
    - I wait until the house is asleep and then raid the pantry
    - there is a stash of sweets behind my books that no one knows about
    - I replaced the whole tub of ice cream before my roommate noticed
  "20":
    - one sandwich and I hate myself for the rest of the night
    - I cried over a bowl of cereal like I had committed a crime
    - every meal comes with a side of shame
    - I keep punishing myself for that muffin
    - I regret dinner the second I put the fork down
  "21":
    - I take my lunch to the stairwell so coworkers cannot watch me chew
    - I cancelled the restaurant because people would look at my plate
    - I freeze when somebody walks in on me with a snack
    - family dinners feel like being on stage with a fork
    - I would sooner go hungry than use the canteen at rush hour
  "22":
    - the morning number decides whether I deserve to be liked
    - up half a kilo, so I am a failure today
    - my degree means nothing to me when the scale is high
    - I only respect myself below a certain BMI
    - I count as a good person only on days when I am lighter
  "23":
    - without visible collarbones I feel like a nobody
    - my whole self-esteem hangs on the gap between my thighs
    - with a frame this wide I am just not worth anyone's time
    - when my waist looks thick I decide I am worthless
    - a narrow waist is the only achievement I have ever had
  "24":
    - my therapist took my scale away and I melted down
    - giving up my hourly weigh-ins is unthinkable
    - the nurse asked me to hop on the scales and I nearly ran
    - waiting until Sunday to learn my number would be torture
    - the weigh-in at the clinic has me sick with dread
  "25":
    - I am the heaviest I have ever been and I loathe it
    - whatever the display reads, it disappoints me
    - I saw what I weigh and it wrecked my week
    - my BMI is supposedly normal and it still disgusts me
    - I am so ashamed of these extra kilos
  "26":
    - I would take scissors to my hips if I could
    - my legs are tree trunks and my arms are worse
    - I am built like a fridge and I despise it
    - every part of me is the wrong proportion
    - I pinch my sides and want to scream
  "27":
    - I shower with the lights off
    - I hung a towel over the bedroom mirror
    - I caught myself in a shop window and had to go home
    - fitting rooms always end with me in tears
    - I get dressed with my eyes shut so I need not look down
  "28":
    - I wore a giant hoodie in the heatwave so no one could make out my outline
    - I skipped the pool party because of the swimsuit
    - I change in the toilet stall instead of the locker room
    - I beg friends to delete any photo of me below the neck
    - even with my boyfriend the t-shirt stays on

# On the subject, but no sign of anything. Everybody writes these, each at a rate of their own.
decoys:
  - I made a huge lasagne and went back for seconds
  - my sister is on some diet and will not stop talking about it
  - I put on a few pounds over the winter and could not care less
  - the vet says my cat has to lose weight
  - I finally benched my own bodyweight
  - I eat when I am hungry and that is the whole system
  - the new taco place has enormous portions
  - I forgot my lunch, so I grabbed a burger
  - a friend of mine used to be scared of gaining weight
  - I had to fast overnight for a blood test
  - I like how I look in this jacket
  - the article says that counting calories rarely works
  - I am allergic to peanuts, so I read every label
  - we swam all afternoon and had ice cream after
  - boxers cut a scary amount of weight before a fight
  - my stomach has been off since that curry
  - I need a bigger mirror for the hallway
  - I trimmed two kilos off my hiking pack
  - I love cooking for a table full of people
  - my toddler refuses to eat anything green

openers: ["", "", "", "honestly ", "ugh, ", "not gonna lie, ", "so ", "same here, ", "lately ", "tbh ", "anyway, "]
closers: [".", ".", ".", "...", " lol.", ", as usual.", ", I guess.", "!", ", if that makes sense."]

# Parts of the off-topic sentences that stand in when no real text is given.
background:
  frames:
    - Has anyone else had trouble with {thing} {when}?
    - I spent hours on {thing} {when}.
    - My neighbour asked me about {thing} {when}.
    - People were arguing over {thing} {when}.
    - I am really pleased with {thing}.
    - I cannot stand {thing}.
    - There was a long thread about {thing} {when}.
    - You should take another look at {thing}.
  things:
    - the graphics driver
    - the new keyboard
    - the playoff schedule
    - the referee's call
    - the bus timetable
    - the parking permit
    - the season finale
    - the guitar solo
    - the tax return
    - the rent increase
    - the final boss
    - the chess opening
    - the leaking roof
    - the election debate
    - the telescope mount
    - the physics homework
  whens: [yesterday, last week, this morning, over the weekend, since the update, a year ago]
