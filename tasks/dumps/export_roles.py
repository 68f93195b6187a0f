"""What the columns of an export of posts are usually called."""

from dataclasses import replace

from mindsift.tasks.tables.roles import TEXT_NAMES, Roles

_ACCOUNT = (
    "author author.username author.name author.handle username user.username user.screen_name screen_name"
    " author_name user_name user redditor speaker handle poster commenter comment_author post_author"
)
_NUMBERED = "author_id user_id userid"
_STUDY = "participant participant_id subject subject_id person person_id respondent respondent_id pid"

POST_ROLES = Roles(
    {
        "id": "comment_id id id_str tweet_id post_id submission_id doc_id uri",
        "author": f"{_ACCOUNT} {_NUMBERED} {_STUDY}",
        "subreddit": "subreddit subreddit.display_name meta.subreddit subreddit_name subreddit_name_prefixed",
        "time": "created_utc created_at record.created_at timestamp datetime created utc_datetime_str date"
        " time created_date created_time date_utc post_date comment_date posted_at posted",
        "title": "title post_title submission_title",
        "text": TEXT_NAMES,
        # These mark a comment, whose title is its thread's.
        "_reply": "parent_id link_id comment_id reply_to parent",
        "_retweet": "retweeted_status retweeted_tweet is_retweet",
        "_references": "referenced_tweets",
        "_deleted": "_meta.was_deleted_later",
    },
    ("text",),
    {},
)

_OF_PEOPLE = {"label": "label class", "split": "split"}
CORPUS_ROLES = replace(POST_ROLES, usual={**POST_ROLES.usual, **_OF_PEOPLE})
PEOPLE_ROLES = Roles(
    {"author": f"{_STUDY} {_ACCOUNT} {_NUMBERED} id name", **_OF_PEOPLE},
    ("author",),
    {},
    others=None,
)
