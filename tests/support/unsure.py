"""Replies that are unsure whatever the rules become, so that a judge's tests stand alone."""

from msgspec.structs import replace

from generator.scoring.answers.verdicts import score_answer

_OPENING = "Vaguely speaking,"


def vague(value):
    return f"{_OPENING} {value}"


def make_unsure(monkeypatch, module="generator.scoring.answers.replies"):
    def rules(*arguments, **options):
        found = score_answer(*arguments, **options)
        is_vague = (found.given or "").startswith(_OPENING)
        return replace(found, status="unsure", reason=None) if is_vague else found

    monkeypatch.setattr(f"{module}.score_answer", rules)
