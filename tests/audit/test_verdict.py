from footfall.addon.audit.input import Budget
from footfall.addon.cli.audit_text import summary
from footfall.addon.formats.audit_page import write_page
from support import audit_levels as levels
from support.audit_levels import Yard, planted


def test_a_warning_about_the_level_is_repeated_and_still_passes():
    report = Yard().audit(warnings=["Ladder has no end"])
    assert (report.verdict, report.warnings) == ("pass", ["Ladder has no end"])


def test_a_level_with_a_part_missing_is_inconclusive():
    report = Yard().audit(missing=["props.blend is missing"])
    assert (report.verdict, report.warnings) == ("inconclusive", ["props.blend is missing"])


def test_a_search_that_was_cut_short_is_inconclusive():
    assert Yard().audit(budget=Budget(100)).verdict == "inconclusive"


def test_an_error_fails_whatever_is_missing_until_it_is_accepted():
    report = planted(levels.hole, 0).audit(missing=["props.blend is missing"])
    assert report.verdict == "fail"
    report.findings[0].in_baseline = True
    assert report.verdict == "inconclusive"


def test_a_partial_audit_says_so_wherever_it_counts_errors(tmp_path):
    report = Yard().audit(budget=Budget(100))
    write_page(tmp_path / "page.html", "Yard", report)
    assert "budget" in report.warnings[0]
    for text in (report.tally, summary("Yard", report, None), (tmp_path / "page.html").read_text()):
        assert "inconclusive: 0 errors so far" in text.lower()
