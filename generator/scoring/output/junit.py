"""A report as JUnit XML. Only gates fail a test case, so CI and the exit code agree."""

from collections import defaultdict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from generator.core.fields import split_row
from generator.scoring.output.terminal import describe
from generator.scoring.output.text import percent, shown, span
from generator.scoring.results import FieldScore, Rate, Report

_WIDTH = 200


def _case(suite: Element, name: str, output: str, failure: str | None = None) -> None:
    case = SubElement(suite, "testcase", classname=suite.attrib["name"], name=name)
    if failure is None:
        SubElement(case, "system-out").text = output
    else:
        SubElement(case, "failure", message=failure).text = output


def _figures(score: FieldScore | Rate) -> str:
    tried = score.total if isinstance(score, Rate) else score.scored
    return f"{score.correct} of {tried} correct: {percent(score.accuracy)} ({span(score.interval)})"


def junit_xml(report: Report) -> bytes:
    root = Element("testsuites", name=f"gen-corpus {report.corpus_id}")

    def suite(name: str) -> Element:
        element = SubElement(root, "testsuite", name=name)
        properties = SubElement(element, "properties")
        SubElement(properties, "property", name="corpus_id", value=report.corpus_id)
        return element

    lines = defaultdict(list)
    for each in report.failures:
        line = (
            f"{each.path} {each.field}: expected {shown(each.expected, _WIDTH)}, "
            f"given {shown(each.given, _WIDTH)}, {describe(each)}"
        )
        lines[each.form, split_row(each.field)[0]].append(line)
        if each.cause == "nowhere":
            lines["gate", "invention"].append(line)
    gates = suite("gates")
    for gate in report.gates:
        output = "\n".join([gate.detail, *lines["gate", gate.name]])
        _case(gates, gate.name, output, None if gate.passed else gate.detail)
    for name, stratum in report.strata.items():
        totals = suite(name)
        _case(totals, "fields", _figures(stratum.fields))
        for kind, rate in stratum.questions_by_kind.items() if report.coverage.answered else ():
            _case(totals, f"{kind} questions", _figures(rate))
        if stratum.questions_without_unsure.total < stratum.questions.total:
            settled = stratum.questions_without_unsure
            _case(totals, "questions without the unsure", _figures(settled))
    if report.questions.unsure:
        replies = suite("unsure replies")
        for reply in report.unsure_answers:
            case = SubElement(replies, "testcase", classname="unsure replies", name=reply.id)
            said = f"expected {shown(reply.expected, _WIDTH)}, given {shown(reply.given, _WIDTH)}"
            SubElement(case, "skipped", message=f"unsure: {said}")
    for form in sorted({form for each in report.strata.values() for form in each.by_field}):
        figures: dict[str, list[str]] = defaultdict(list)
        for name, stratum in report.strata.items():
            for field, score in stratum.by_field.get(form, {}).items():
                figures[field] += [f"{name}: {_figures(score)}"] if score.scored else []
        fields = suite(form)
        for field in filter(figures.get, figures):
            _case(fields, field, "\n".join([*figures[field], *lines[form, field]]))
    for element in (root, *root):
        element.set("tests", str(len(element.findall(".//testcase"))))
        element.set("failures", str(len(element.findall(".//failure"))))
        element.set("skipped", str(len(element.findall(".//skipped"))))
        element.set("errors", "0")
    indent(root)
    xml: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return xml + b"\n"
