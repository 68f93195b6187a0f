"""A researcher's own export goes in, and every job runs on it."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import mindsift
from tests.reddit import NEW_YEAR, comment, history, stored_text, write_dump
from tests.tasks.users.corpora import planted

TEXTS = "select text from {} order by all"


@pytest.fixture
def study(home, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return mindsift.Workspace(home)


def table(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)
    return path


def donate(folder, account, text):
    header = "id,permalink,date,ip,subreddit,gildings"
    row = f"https://r.example/{account},2021-03-04 10:11:12 UTC,192.0.2.7,cats,0"
    table(f"{folder}/comments.csv", f"{header},link,parent,body,media\n{text}1,{row},l,,{text} comment,\n")
    table(f"{folder}/posts.csv", f"{header},title,url,body\n{text}2,{row},{text} title,u,body\n")
    table(
        f"{folder}/messages.csv", "id,date,ip,from,to,subject,body\nm,2021-03-04,,ann,bo,hi,private words\n"
    )
    table(f"{folder}/statistics.csv", f"statistic,value\naccount name,{account}\n")


def test_a_folder_of_exports_gives_the_same_posts_by_either_command(study, cli, query, home):
    table(
        "data/praw.csv",
        ",id,title,selftext,created_utc,subreddit,author,ip\n"
        f"0,ab1,Hi,there,{NEW_YEAR},r/Cats,u/Ann,192.0.2.7\n"
        f"1,ab2,,gone,{NEW_YEAR},cats,None,\n",
    )
    tweets = [{"id": "1", "text": "to @Hiddenname"}, {"id": "2", "text": "RT @x: theirs"}]
    table("data/v2.json", json.dumps({"data": [each | {"author": {"username": "Bo"}} for each in tweets]}))
    table(
        "data/kit/utterances.jsonl",
        json.dumps(
            {"id": "k", "text": "kit", "speaker": "Cy", "timestamp": NEW_YEAR, "meta": {"subreddit": "cats"}}
        ),
    )
    table("data/kit/conversations.json", json.dumps({"k": {"meta": {"title": "Title"}}}))
    table("data/kit/speakers.json", json.dumps({"Speakername": {"meta": {}}}))
    table(
        "data/scraped.jsonl",
        json.dumps(
            {
                "id": "t1_zz12",
                "author": "Di",
                "date": "2015-01-01T00:00:00Z",
                "body": "copy",
                "subreddit": "cats",
            }
        ),
    )
    write_dump(Path("data/RC.zst"), [comment("zz12", "copy", "Di")])
    write_dump(
        Path("data/subreddits.zst"), [{"id": "s", "created_utc": 1, "display_name": "a", "description": "no"}]
    )
    table("data/README.txt", "About the data.")
    table("data/empty.csv", "author,text\n")
    table("data/scores.csv", "author,total\nAnn,3\n")
    shown = cli("ingest", "data").err + cli("import-corpus", "data", "--name", "mine").err
    assert "Passed over" in shown and "Columns taken: id from id, author from " in shown
    expected = [("Hi\n\nthere",), ("Title\n\nkit",), ("copy",), ("to @[user]",)]
    assert query(TEXTS.format("posts")) == query(TEXTS.format("mine.posts")) == expected
    assert query("select distinct reason, n from drops order by all") == [
        ("deleted_author", 1),
        ("duplicate", 1),
        ("retweet", 1),
    ]
    assert not [word for word in ("hiddenname", "speakername", "192.0.2") if word in stored_text(home)]
    cli("build-rsdd", "--min-posts", 1)


IDS = {
    "a thread's id": (["z,Ann,2015-01-01,one\nz,Ann,2015-01-01,two\nz,Bo,2015-01-01,one"], 3),
    "row numbers": (["0,Ann,2015-01-01,one", "0,Ann,2015-01-01,two", "0,Bo,2015-01-01,one"], 3),
    "an edit": (["abc1x,Ann,2015-01-01,one", "abc1x,Ann,2015-01-01,one more"], 1),
    "scraped twice": (["abc1x,Ann,2015-01-01 10:11:12,one\nabc1x,Ann,2015-01-01 10:11:12,one more"], 1),
    "no ids, said twice": ([",Ann,2015-01-01,lol\n,Ann,2015-01-01,lol\n,Bo,2015-01-01,lol"], 3),
    "no ids, a later export": ([",Ann,2015-01-01,one", ",Ann,2015-01-01,one\n,Ann,2015-01-02,two"], 2),
}


@pytest.mark.parametrize("case", IDS)
def test_an_id_marks_a_duplicate_only_if_it_is_the_posts_own(study, query, case):
    files, expected = IDS[case]
    for number, rows in enumerate(files):
        table(f"data/{number}.csv", f"id,author,date,text\n{rows}\n")
    study.ingest("data")
    study.import_corpus("data", name="mine")
    for posts in ("posts", "mine.posts"):
        assert query(f"select count(*), count(distinct post_id) from {posts}") == [(expected, expected)]


def test_two_tables_become_a_trained_model(study, query, cli):
    people = planted(8)
    posts = pd.DataFrame(
        [{"who": f"p{each.number}", "words": text, "score": 3} for each in people for text in each.texts[:40]]
    )
    listed = pd.DataFrame(
        [
            {
                "Participant": f"P{each.number}",
                "arm": "CBT" if each.diagnosed else "wait",
                "age": f"{20 + each.number},5",
                "n": each.number,
                "email": "a@b.example",
            }
            for each in people
        ]
    )
    listed.loc[0, "arm"] = None
    options = {"column": ["author=who", "text=words", "label=arm"], "users": listed, "keep": "score"}
    study.import_corpus(posts, name="mine", positive="cbt", **options)
    users = study.sql("from mine.users")
    assert list(users.columns[-3:]) == ["arm", "age", "n"] and (users.age == users.n + 20.5).all()
    assert set(users.label.dropna()) == {"CBT", "wait"} and set(users.split) == {
        "train",
        "validation",
        "test",
    }
    assert query("select sum(score) / count(*) from mine.posts") == [(3,)]

    study.train_users(corpus="mine", model="bow-mnb", trials=1)
    study.import_corpus(posts.sample(frac=1, random_state=0), name="bare", column=options["column"][:2])
    assert sorted(study.sql("from bare.users").split) == sorted(users.split)
    assert "training needs two classes" in cli("train-users", "--corpus", "bare", status=1).err
    study.score_users(corpus="bare", run="mine-bow-mnb")
    back = study.sql("from people join user_scores using (user_id)", users=listed, corpus="bare")
    assert sorted(back.Participant) == sorted(listed.Participant)
    assert back.seen.any() and not back.seen[back.split == "test"].any()
    assert "Precision and recall on the test users of mine" in study.report().read_text()


def test_person_7_of_one_study_is_not_person_7_of_another(study, cli, query):
    for name in ("first", "second"):
        cli(
            "import-corpus",
            table(f"{name}.csv", f"participant,text\n7,{name} seven\n8,eight\n9,nine"),
            "--name",
            name,
        )
    assert not query("from first.users join second.users using (user_id)")
    assert "pass --corpus" in cli("forget", "7", status=1).err
    cli("forget", "7", "--corpus", "first")
    cli("import-corpus", "first.csv", "--name", "first")
    assert query(TEXTS.format("first.posts")) == [("eight",), ("nine",)]
    assert len(query("from second.posts")) == 3
    cli("remove", "corpus", "first", "--yes")
    cli("forget", "8")
    assert query(TEXTS.format("second.posts")) == [("nine",), ("second seven",)]


def test_donors_are_forgotten_by_account_or_folder_and_leave_no_name(study, cli, query, home):
    for folder, account, text in (
        ("P01", "Ottername", "aa"),
        ("Janedoe", "Maplename", "bb"),
        ("P03", "Thirdname", "cc"),
    ):
        donate(f"donated/{folder}", account, text)
    shutil.make_archive("donated/P03", "zip", "donated/P03")
    shutil.rmtree("donated/P03")
    cli("ingest", "donated")
    cli(
        "import-corpus", "donated", "--name", "mine", "--users", table("people.csv", "id,total\nP01,4\nP03,9")
    )
    assert query("select total, n_posts from mine.users order by all") == [(4, 2), (9, 2), (None, 2)]
    assert not [
        word for word in ("ottername", "janedoe", "private words", "192.0.2") if word in stored_text(home)
    ]
    cli("forget", "u/OtterName", "p03")
    assert (
        query(TEXTS.format("posts"))
        == query(TEXTS.format("mine.posts"))
        == [("bb comment",), ("bb title\n\nbody",)]
    )


def test_a_corpus_is_ranked_by_sentence_and_forget_reaches_the_ranking(study, cli, query, home):
    hers = "> I never sleep.\nI love tea. &#x200B; I cannot sleep at night."
    posts = f'id,author,text\nab1,Ann,"{hers}"\nab2,Bo,Cats purr.\n'
    cli("import-corpus", table("posts.csv", posts), "--name", "mine")
    cli("rank-symptoms", "--corpus", "mine", "--questionnaire", "phq-9", "--store-embeddings")
    traced = "rankings r join mine.posts using (user_id, kind, post_id)"
    best = f"select r.text, post_id, position from {traced} where item = '3' order by rank"
    assert query(best)[0] == ("I cannot sleep at night.", "ab1", 1) and len(query(best)) == 3
    cli("forget", "Ann")
    assert query(best) == [("Cats purr.", "ab2", 0)]
    assert "cannot sleep at night" not in stored_text(home) and not list(home.rglob("embeddings.npy"))


def test_many_small_files_share_a_shard_but_fail_and_go_alone(study, cli, query, home):
    for number in range(20):
        write_dump(Path(f"data/{number}.jsonl"), history(f"name{number}x", [1], body=f"words of {number}."))
    table("data/cut.jsonl", '{"id": "a", "body": ')
    assert "cut.jsonl" in cli("ingest", "data", status=1).err
    assert len(list(home.glob("shards/ingest/*"))) < 8
    cli("forget", "name3x")
    cli("drop-source", "data/4.jsonl")
    assert query("select count(*), sum(rows_in) - (select sum(n) from drops) from sources") == [(19, 18)]
    assert query("select count(*) from posts") == [(18,)]
    assert not [word for word in ("words of 3.", "words of 4.") if word in stored_text(home)]


@pytest.mark.parametrize(
    ("posts", "options", "message"),
    [
        ("writer,text\na,b", [], "It has writer, text; name it with --column author=NAME, or"),
        ("author,text\na,b", ["--column", "text=txet"], "no table has a column of that name"),
        ("author,text\na,b", ["--column", "words=text"], "ROLE is one of id, author"),
        ("author,text\na,b", ["--keep", "score"], "--keep score"),
        ("author,text,label\na,b,x\na,c,y", [], "different values of label"),
        ("author,text,label\na,b,x", ["--positive", "y"], "the labels are x"),
        ("author,text,split\na,b,dev2", [], "a split must be"),
        ("author,text\n[deleted],b", [], "every row was dropped, as deleted_author"),
        ("author,text\n", [], "no rows"),
        ("author,text\nz,b", ["--users", "people.csv"], "nobody in its column id wrote"),
    ],
)
def test_a_slip_is_named_and_nothing_is_kept(study, cli, query, posts, options, message):
    table("people.csv", "id,age\na,1")
    assert message in cli("import-corpus", table("a.csv", posts), "--name", "mine", *options, status=1).err
    assert not query("from corpora")


def test_a_cohort_can_be_built_without_subreddits(study, query):
    rows = [*history("ill", range(3), claim_on=9), *history("well", range(3))]
    study.ingest(pd.DataFrame(rows).drop(columns="subreddit"))
    study.build_rsdd(min_posts=3)
    assert query("select label, distance from rsdd.users") == [("diagnosed", None), ("control", 0)]
