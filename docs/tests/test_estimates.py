"""The manual's account of how accurate estimates are."""

import report


def test_the_table_and_the_plot_are_those_of_the_recorded_rows() -> None:
    for path, text in report.current_texts().items():
        assert path.read_text() == text, "run benchmarks/estimates/accuracy.py publish"


def test_a_summary_counts_errors_both_ways_and_wrong_verdicts() -> None:
    rows = [
        report.Row("answers", "near", 1.1, 0.9, 1.5, "latency", 1.0, "fast-enough", "passed"),
        report.Row("answers", "hopeful", 1.0, 0.8, 1.5, "latency", 4.0, "fast-enough", "failed"),
        report.Row("answers", "gloomy", 1.5, 0.9, 2.0, "latency", 1.0, "too-close", "passed"),
        report.Row("answers", "not timed", 9.0, 8.0, 9.5, "latency", None, "too-slow", "skipped"),
    ]
    assert report.summary(rows) == ["3", "1.50 \u00d7", "67%", "67%", "1 wrong and 1 too close, of 3"]
