from generator.scoring.results import Rate
from generator.scoring.statistics.intervals import Interval
from generator.viewer.report_charts import RateRow, worst


def row(label, correct, total, high):
    rate = Rate(correct, total, accuracy=correct / total, interval=Interval(0, high))
    return RateRow(label, rate)


def test_the_worst_is_neither_a_fluke_nor_plainly_better_than_another():
    fine, fluke = row("fine", 9990, 10_000, 0.999), row("fluke", 0, 1, 0.975)
    steady, lots = row("steady", 1, 12, 0.57), row("lots", 0, 198, 0.61)
    assert worst([fine, fluke]) is fluke
    assert worst([fine, fluke, steady]) is steady
    assert worst([fine, fluke, steady, lots]) is lots
    assert worst([row("perfect", 3, 3, 1)]) is None
