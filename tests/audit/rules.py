"""How a rule is declared and run.

A rule's name says what must hold. It returns True or False for its one case, or None where it does
not apply, or it yields a verdict for each of several cases. A rule about a household yields
`(verdict, statements)`. A rule that only usually holds says what share of findings it `tolerates`,
and is measured on the random stratum alone, since hard households are unusual on purpose.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import isgenerator
from math import sqrt

RULES = {}
FILE_RULES = {}  # These see one corpus's household whole, with its questions.
HALF_CENT = 0.005


@dataclass
class Rule:
    name: str
    cases: Callable
    tolerates: float


@dataclass
class Result:
    rule: Rule
    examined: int = 0
    findings: list = field(default_factory=list)

    @property
    def passes(self):
        """A tolerated share gets two standard errors more, so that a small corpus can pass."""
        expected = self.examined * self.rule.tolerates
        return len(self.findings) <= expected + 2 * sqrt(expected * (1 - self.rule.tolerates))

    def describe(self, examples):
        verdict = "ok  " if self.passes else "FAIL"
        bound = f" (up to {self.rule.tolerates:.0%})" if self.rule.tolerates else ""
        heading = f"{verdict} {self.rule.name}: {len(self.findings)} of {self.examined}{bound}"
        shown = [] if self.passes else self.findings[:examples]
        return "\n".join([heading, *(f"       {finding}" for finding in shown)])


def _declare(cases_of, tolerates):
    def declare(check):
        assert check.__name__ not in RULES
        RULES[check.__name__] = Rule(check.__name__, lambda home: cases_of(check, home), tolerates)
        return check

    return declare


def _each(among, forms, tolerates):
    def cases_of(check, household):
        for statement in getattr(household, among):
            if statement.form in forms or not (forms or statement.part):
                statement.read.clear()
                outcome = check(statement)
                if outcome is not None:
                    for verdict in outcome if isgenerator(outcome) else [outcome]:
                        yield verdict, [statement]

    return _declare(cases_of, tolerates)


def each_version(*forms):
    """A rule of law for one form, which even a version that was later corrected must obey."""
    return _each("versions", forms, 0)


def each_final(*forms, tolerates=0):
    return _each("final", forms, tolerates)


def each_document(*forms, tolerates=0):
    return _each("documents", forms, tolerates)


def each_household(tolerates=0):
    def cases_of(check, household):
        for statement in household.final:
            statement.read.clear()
        return check(household)

    return _declare(cases_of, tolerates)


def each_file(check):
    FILE_RULES[check.__name__] = Rule(check.__name__, check, 0)
    return check


def run(rule, households):
    result = Result(rule)
    for household in households:
        if household.is_random or not rule.tolerates:
            for verdict, statements in rule.cases(household):
                result.examined += 1
                if not verdict:
                    result.findings.append("\n         + ".join(map(str, statements)))
    return result


def near(first, second, within=0):
    return abs(first - second) <= within + HALF_CENT


def at_most(part, whole):
    return part <= whole + HALF_CENT


def grouped(statements, by):
    groups = defaultdict(list)
    for statement in statements:
        groups[by(statement)].append(statement)
    return groups.values()


def by_person_and_year(statements):
    return grouped(statements, lambda statement: (statement.person, statement.year))
