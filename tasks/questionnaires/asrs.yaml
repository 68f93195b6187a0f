# The 18 topics of the Adult ADHD Self-Report Scale v1.1; items 1 to 6 are its screener.
# The examples were written by a language model for this project. They are not the instrument's wording,
# and no clinician has checked them.
name: asrs
items:
  - id: 1
    title: Finishing tasks
    symptoms: [finish]
    examples:
      - I start projects and never finish them.
      - I do the hard part and then abandon the last ten percent.
      - My house is full of half-done projects.
      - I lose steam right before the end of everything I do.
      - I can never tie up the loose ends.
  - id: 2
    title: Organising
    symptoms: [organise]
    examples:
      - I'm hopelessly disorganized.
      - I can't work out which step to do first.
      - Planning anything overwhelms me.
      - My desk and my schedule are total chaos.
      - I can't prioritize my tasks.
  - id: 3
    title: Remembering commitments
    symptoms: [remember]
    examples:
      - I forgot my appointment again.
      - I keep forgetting to pay my bills.
      - If I don't set a reminder I won't show up.
      - I miss deadlines because they slip my mind.
      - I always forget plans I made with people.
  - id: 4
    title: Putting off demanding tasks
    symptoms: [procrastinate]
    examples:
      - I procrastinate on anything that takes mental effort.
      - I can't make myself start my essay.
      - I leave everything until the night before it's due.
      - I've been avoiding my taxes for months.
      - I sit paralyzed for hours instead of getting started.
  - id: 5
    title: Fidgeting
    symptoms: [fidget]
    examples:
      - I'm always bouncing my leg.
      - I can't keep my hands still.
      - I squirm in my chair through every meeting.
      - I constantly tap my fingers and click my pen.
      - I need something to fidget with when I sit.
  - id: 6
    title: Feeling driven
    symptoms: [driven]
    examples:
      - I'm always on the go and can't slow down.
      - I have so much energy that I must be doing something.
      - It's like my engine never shuts off.
      - I'm hyper all day long.
      - I rush from one activity to the next without a break.
  - id: 7
    title: Careless mistakes
    symptoms: [careless]
    examples:
      - I keep making silly mistakes at work.
      - I miss obvious details when a task is dull.
      - I lose marks because I misread the questions.
      - My emails are full of errors I didn't notice.
      - I always skip a step by accident.
  - id: 8
    title: Sustaining attention
    symptoms: [focus]
    examples:
      - I can't stay focused on boring work.
      - My mind drifts off after five minutes of studying.
      - I read the same page over and over and nothing sinks in.
      - Repetitive tasks make my brain check out.
      - My attention span is terrible.
  - id: 9
    title: Listening
    symptoms: [listen]
    examples:
      - I zone out while people are talking to me.
      - I nod along without hearing a word.
      - I always have to ask people to repeat themselves.
      - My wife says I never listen.
      - I lose track of conversations halfway through.
  - id: 10
    title: Losing things
    symptoms: [lose]
    examples:
      - I lose my keys every single day.
      - I can never find my phone.
      - I put things down and instantly forget where.
      - I've lost my wallet three times this year.
      - I spend ages searching for stuff I just had.
  - id: 11
    title: Distractibility
    symptoms: [distract]
    examples:
      - Every little noise breaks my focus.
      - I get distracted so easily.
      - I can't work when people are talking nearby.
      - Anything moving around me grabs my attention.
      - I can't tune out background sounds.
  - id: 12
    title: Staying seated
    symptoms: [seated]
    examples:
      - I can't stay in my seat during meetings.
      - I make excuses to get up and walk around in class.
      - I keep leaving my desk.
      - I can't sit through a whole movie.
      - I get up from the table before everyone has finished.
  - id: 13
    title: Restlessness
    symptoms: [agitation]
    examples:
      - I feel restless all the time.
      - I'm antsy and can't settle.
      - There's a constant buzzing inside me.
      - I always have an itch to move.
      - I get jittery when nothing is happening.
  - id: 14
    title: Unwinding
    symptoms: [relax]
    examples:
      - I don't know how to relax.
      - My brain won't switch off on my days off.
      - I can't just sit and do nothing.
      - Free time makes me more wound up.
      - I can never chill out in the evening.
  - id: 15
    title: Talking too much
    symptoms: [talk]
    examples:
      - I talk way too much.
      - I ramble and overshare at parties.
      - Once I start talking I can't shut up.
      - I realize afterwards that I dominated the whole conversation.
      - People tell me I never stop talking.
  - id: 16
    title: Finishing others' sentences
    symptoms: [blurt]
    examples:
      - I always finish people's sentences for them.
      - I blurt out the answer before the question is over.
      - I jump in because I already know what they'll say.
      - I can't wait for slow talkers to get to the point.
      - I cut people off mid-sentence without meaning to.
  - id: 17
    title: Waiting one's turn
    symptoms: [wait]
    examples:
      - I can't stand waiting in line.
      - Waiting for my turn is torture for me.
      - I get so impatient in queues that I leave.
      - I skip ahead in games because I can't wait.
      - Sitting in traffic drives me up the wall.
  - id: 18
    title: Interrupting
    symptoms: [interrupt]
    examples:
      - I keep interrupting my coworkers while they work.
      - I barge in on people when they're busy.
      - I butt into other people's conversations.
      - I have to tell someone right away even if they're on the phone.
      - My partner gets annoyed because I disturb her constantly.
