"""What synthetic users say. Model-written, without reference to any questionnaire's examples."""

from itertools import product

COMMON_WORDS = (  # noqa: SIM905
    "the i to a and it of you that is in for have this but on my not was with be they just so if like are "
    "at as or all can get one about out would he what up there me do people more when think from she time "
    "good know really some we because much make even game still day work year thing never going"
).split()

# Each is in the past tense, so that it reads after any subject.
EXPERIENCES = (
    "stared at the ceiling until the sun came up",
    "lay awake replaying every dumb thing from the day",
    "stayed under the covers until four in the afternoon",
    "slept fourteen hours and woke up wrecked",
    "needed an hour to work up the strength for a shower",
    "ran out of steam before breakfast",
    "let the dishes pile up for three weeks",
    "wore the same clothes all week without noticing",
    "forgot to eat for two days straight",
    "pushed dinner around the plate and threw it out",
    "ate a whole box of cereal at midnight just to feel something",
    "sold the guitar since playing it stopped being fun",
    "opened a favourite game and closed it after a minute, bored and hollow",
    "sat through a birthday party feeling absolutely nothing",
    "went through the motions like a robot",
    "cancelled on friends at the last minute, ashamed to be seen",
    "let every call go to voicemail and hid from everybody",
    "felt invisible and alone in a crowded room",
    "broke down sobbing in the supermarket car park",
    "teared up over a dropped spoon",
    "faked a smile all shift and fell apart at home",
    "felt like dead weight that the family has to carry",
    "apologised over and over just for existing",
    "looked in the mirror and despised the person there",
    "felt like a fraud who ruins everything",
    "read the same paragraph ten times through a thick fog",
    "froze for half an hour, unable to pick what to wear",
    "snapped at everyone over nothing and felt rotten afterwards",
    "saw nothing ahead but more of the same grey",
    "gave up on the idea that things ever improve",
    "wondered whether anyone would notice an empty chair",
    "wished the morning would simply not come",
    "carried a heavy ache in the chest from dawn to dusk",
    "sank into a black mood that would not lift",
    "skipped class since leaving the house seemed impossible",
    "sat on the bathroom floor for hours, too drained to move",
)
OPENINGS = (
    "",
    "Honestly, ",
    "Last week ",
    "Yesterday ",
    "Not proud of it, but ",
    "Same here, ",
    "Once more ",
)
ENDINGS = (".", " again.", ", as usual.", ", so there is that.", "...")
SOMEBODY_ELSE = ("my old roommate", "the main character", "a guy I knew", "her brother", "the narrator")


def telling_sentences() -> list[str]:
    """The writer's own low mood, in everyday words that name no condition."""
    return _sentences(("I",))


def decoy_sentences() -> list[str]:
    """The same experiences, somebody else's or denied."""
    return _sentences((*SOMEBODY_ELSE, "I never"))


def _sentences(subjects: tuple[str, ...]) -> list[str]:
    parts = product(OPENINGS, subjects, EXPERIENCES, ENDINGS)
    sentences = (f"{opening}{subject} {experience}{ending}" for opening, subject, experience, ending in parts)
    return [sentence[0].upper() + sentence[1:] for sentence in sentences]
