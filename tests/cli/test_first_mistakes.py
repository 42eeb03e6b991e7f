"""Slips on the command line are named as what they are."""

import pytest

from tests.support.processes import invoke


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("score corpus first.jsonl --fields --html report.html", "--fields"),
        ("score corpus first.jsonl --fields --fail-under=98%", "--fields"),
        ("--count 1 --templates builtin --out --force", "--out"),
        ("families check w-2 --samples --json", "--samples"),
    ],
)
def test_an_option_does_not_take_the_next_option_as_its_value(line, option, tmp_path):
    result = invoke(*line.split())
    assert result.exit_code == 2
    assert f"{option} has no value" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_flag_may_stand_before_an_option():
    assert invoke("families", "show", "w-2", "--json", "--year", "2025").exit_code == 0


def test_a_command_without_quotes_is_told_to_add_them():
    result = invoke("run", "corpus", "python", "mine.py", "{}")
    assert result.exit_code == 2
    assert "in quotes" in result.stderr


@pytest.mark.parametrize("words", [[], ["score"], ["families", "new"]])
def test_help_is_also_a_command(words):
    result = invoke("help", *words)
    assert result.exit_code == 0
    assert result.stdout == invoke(*words, "--help").stdout
