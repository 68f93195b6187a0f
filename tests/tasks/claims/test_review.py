import csv

import pytest

from mindsift.tasks.claims.review import export_claims, import_verdicts
from mindsift.tasks.cohort.rules import Rules
from mindsift.tasks.errors import InputError
from mindsift.tasks.workspace.manifest import Kind
from tests.reddit import CLAIM, DAY, NEW_YEAR, build, comment, history, write_dump

RULES = Rules(min_posts=2, controls=1)
DOUBTFUL = '=HYPERLINK("x")\nIf I was diagnosed with depression; what then?'


@pytest.fixture
def rebuild(run, tmp_path):
    rows = [
        *history("ann", [1, 2], claim_on=3),
        *history("bob", [1, 2]),
        comment("1e5", DOUBTFUL, "bob", created_utc=NEW_YEAR + 3 * DAY),
    ]
    dump = write_dump(tmp_path / "RC.gz", rows)
    build(run, [dump], RULES, "careful")
    return lambda: build(run, [], RULES, "careful")


def exported(run, path, **options):
    export_claims(run, "rsdd", path, **options)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_sheet_is_safe_to_open(run, rebuild, tmp_path):
    ann, bob = exported(run, tmp_path / "claims.csv")
    assert (ann["post"], ann["decision"], ann["verdict"], ann["text"]) == (
        "comment:annclaim",
        "accepted",
        "",
        CLAIM,
    )
    assert (bob["post"], bob["decision"], bob["reason"]) == ("comment:1e5", "rejected", "hypothetical")
    assert bob["text"] == f"'{DOUBTFUL}"
    assert bob["excerpt"].startswith("'=") and "\n" not in bob["excerpt"]
    assert exported(run, tmp_path / "accepted.csv", accepted_only=True) == [ann]


def test_verdicts_add_up_and_override_every_later_build(run, rebuild, query, tmp_path):
    def diagnosis_posts_after(sheet, encoding="utf-8"):
        (tmp_path / "verdicts.csv").write_text(sheet, encoding=encoding)
        import_verdicts(run, "rsdd", tmp_path / "verdicts.csv")
        rebuild()
        sql = "select post_id from rsdd.claims join rsdd.users using (user_id) where label = 'diagnosed'"
        return sorted(post_id for (post_id,) in query(sql))

    resaved = "Checked in May\r\n;\r\nVerdict ;Post\r\nTRUE;comment:1e5\r\n;comment:annclaim\r\n"
    assert diagnosis_posts_after(resaved, "utf-16") == ["1e5", "annclaim"]
    assert diagnosis_posts_after("post,verdict\ncomment:annclaim, No \ncomment:gone,yes") == ["1e5"]
    assert [row["verdict"] for row in exported(run, tmp_path / "again.csv")] == ["yes", "no"]
    assert diagnosis_posts_after("post,verdict\ncomment:annclaim,clear\ncomment:1e5,clear") == ["annclaim"]
    assert query("select count(*) from verdicts") == [(0,)]


def test_a_bad_sheet_is_named_and_changes_nothing(run, rebuild, tmp_path):
    sheets = {
        "row 3: a verdict must be": "post,verdict\ncomment:1e5,yes\ncomment:annclaim,secret",
        "row 2: the post cell": "post,verdict\nsecret,yes",
        "row 3: an earlier row": "post,verdict\ncomment:1e5,yes\ncomment:1e5,no",
        "row 2: this verdict is not on depression": "post,verdict,condition\ncomment:1e5,yes,anxiety",
        "the verdict column is blank": "post,verdict\ncomment:1e5,",
        "none of these posts": "post,verdict\nsubmission:1e5,yes",
        "no header row": "comment:1e5,yes",
    }
    for cause, sheet in sheets.items():
        (tmp_path / "bad.csv").write_text(sheet)
        with pytest.raises(InputError, match=f"bad.csv.*{cause}") as error:
            import_verdicts(run, "rsdd", tmp_path / "bad.csv")
        assert "secret" not in str(error.value)
    assert not run.manifest.of(Kind.VERDICTS)
