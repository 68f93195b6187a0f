from mindsift.tasks.report.page import write_report
from mindsift.tasks.workspace.manifest import Kind
from tests.stages import rank_one

MARKUP = (
    '</td><script>document.title = "ran"</script><img src="x" onerror="document.title = 1"> & {{ 7 * 7 }}'
)


def test_text_is_left_out_unless_asked_for_and_then_stays_text(run, browser_page):
    run.record(Kind.RANKING, "r", [run.here(rank_one(MARKUP))])
    run.publish()
    assert "document.title" not in write_report(run).read_text()
    requests = []
    browser_page.on("request", lambda request: requests.append(request.url))
    address = write_report(run, with_text=True).as_uri()
    browser_page.goto(address)
    assert MARKUP in browser_page.locator("td").all_inner_texts()
    assert browser_page.locator("script, img").count() == 0
    assert requests == [address]
