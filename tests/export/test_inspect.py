import base64
import io
import json

import pytest
from PIL import Image

import generator
from generator.core.errors import InputError
from tests.support.unsure import make_unsure, vague

inspect_ai = pytest.importorskip("inspect_ai")

from inspect_ai.model import ModelOutput, ModelUsage, get_model  # noqa: E402

from generator.export.inspect_tasks import fields, questions  # noqa: E402

ALL = "train,dev,test"


def mock(reply, configs=None):
    def respond(messages, tools, choice, config):
        if configs is not None:
            configs.append(config)
        output = ModelOutput.from_content("mockllm", reply(messages[0]))
        output.usage = ModelUsage()  # or the mock would download a tokeniser
        return output

    return get_model("mockllm/model", custom_outputs=respond, memoize=False)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a task on the mock model, which replies with `reply(message)`. Returns the log."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def run(task, reply, configs=None, **options):
        model = mock(reply, configs)
        [log] = inspect_ai.eval(task, model, log_dir=str(tmp_path), display="none", **options)
        assert log.status == "success", log.error
        return log

    return run


def metrics(log):
    return {
        name: each.value for score in log.results.scores for name, each in score.metrics.items()
    }


def scores(log):
    return {sample.id: next(iter(sample.scores.values())) for sample in log.samples}


def file_names(message):
    return [part.text[5:-1] for part in message.content if part.type == "text"][:-1]


def true_fields(corpus):
    files = {}
    for document in corpus:
        one = {"form": document.key.form, "fields": document.values}
        files.setdefault(document.key.path.rpartition("/")[2], []).append(one)
    return files


def test_right_fields_get_full_marks_and_the_model_sees_every_page(mixed, run):
    files, seen = true_fields(mixed), []

    def reply(message):
        seen.extend(part.image for part in message.content if part.type == "image")
        [name] = file_names(message)
        return f"Here it is:\n```json\n{json.dumps({'documents': files[name]})}\n```"

    log = run(fields(mixed, ALL, dpi=36), reply)
    assert metrics(log)["accuracy"] == 1
    assert len(log.samples) == len(files)
    assert len(seen) == mixed.manifest.counts.pages
    assert all(
        390 < max(Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).size) < 420
        for url in seen
    )


def test_wrong_fields_count_as_the_scorer_counts_them(mixed, run):
    files = true_fields(mixed)
    unreadable, *others = files
    for document in (document for name in others for document in files[name]):
        # A matcher that looks for the target in the reply would pass 1924.90 for 924.90.
        values = document["fields"]
        values |= {n: f"1{v}" for n, v in values.items() if isinstance(v, str) and v[-3:-2] == "."}

    def reply(message):
        [name] = file_names(message)
        assert [part.type for part in message.content] == ["text", "document", "text"]
        return "I cannot {read it" if name == unreadable else json.dumps(files[name])

    log = run(fields(mixed, ALL, pdf=True), reply, epochs=2)
    report = generator.score(mixed, [{"id": n, "documents": files[n]} for n in others], unseal=True)
    assert 0 < metrics(log)["accuracy"] == pytest.approx(report.headline.accuracy)
    assert metrics(log)["low"] == pytest.approx(report.headline.interval.low)
    for status in ("correct", "wrong", "missed", "invented"):
        assert sum(s.value[status] for s in scores(log).values()) == getattr(report.fields, status)
    assert report.fields.wrong > 0
    assert "no whole JSON" in scores(log)[unreadable.removesuffix(".pdf")].explanation


@pytest.mark.parametrize("spoiled", [False, True])
def test_questions_with_right_and_wrong_answers(mixed, run, spoiled):
    task = questions(mixed, ALL, pdf=True, require_citations=True)
    asked = {question.question: question for question in mixed.questions()}
    targets = {sample.id: json.loads(sample.target) for sample in task.dataset}

    def reply(message):
        question = asked[message.content[-1].text.rpartition("\n")[2]]
        target = targets[question.id]
        assert set(target["citations"]) <= set(file_names(message))
        if spoiled and question.type == "money":
            return json.dumps(target | {"answer": f"1{question.answer or '.00'}"})
        return json.dumps(target)

    found = {name: score.value["correct"] for name, score in scores(run(task, reply)).items()}
    assert found == {q.id: not (spoiled and q.type == "money") for q in asked.values()}


def test_a_strict_schema_is_each_samples_response_schema(mixed, run):
    files, names, configs = true_fields(mixed), [], []

    def reply(message):
        names.extend(file_names(message))
        assert '"" for a blank' in message.content[-1].text
        return json.dumps({"documents": files[names[-1]]})

    assert metrics(run(fields(mixed, ALL, pdf=True, strict=True), reply, configs))["accuracy"] == 1
    keys = {document.key.path.rpartition("/")[2]: document.key for document in mixed}
    for name, config in zip(names, configs, strict=True):
        single = mixed.schema(keys[name].form, keys[name].year, strict=True)
        wanted = mixed.packet_schema(strict=True) if len(files[name]) > 1 else single
        assert config.response_schema.strict
        assert config.response_schema.json_schema.model_dump(exclude_none=True) == wanted


@pytest.mark.parametrize("grading", ["none", "argument", "role", "null", "broken"])
def test_a_grader_reads_unsure_replies_and_without_one_they_fail(mixed, run, monkeypatch, grading):
    make_unsure(monkeypatch, "generator.export.inspect_scorers")
    asked = {q.question: q for q in mixed.questions() if q.type == "money" and q.answer}
    wrong, *_ = asked

    def reply(message):
        text = message.content[-1].text.rpartition("\n")[2]
        return vague("1.23" if text == wrong else asked[text].answer)

    def grade(message):
        if grading == "broken":
            raise ConnectionRefusedError("no endpoint")
        quoted = json.loads(message.text[message.text.rindex("{") :])
        assert quoted.keys() == {"question", "reply"}
        value = quoted["reply"].rpartition(" ")[2]
        return "null" if grading == "null" else json.dumps({"asserts": "value", "value": value})

    grader = None if grading in ("none", "role") else mock(grade)
    roles = {"model_roles": {"grader": mock(grade)}} if grading == "role" else {}
    task = questions(mixed, ALL, pdf=True, grader=grader)
    log = run(task, reply, sample_id=[asked[text].id for text in list(asked)[:3]], **roles)
    is_graded = grading in ("argument", "role")
    found = metrics(log)
    assert (found["accuracy"], found["unsure"]) == ((2 / 3, 0) if is_graded else (0, 3))
    explanation = scores(log)[asked[wrong].id].explanation
    assert ("grader failed" in explanation) == (grading in ("null", "broken"))


def test_strata_are_never_mixed(build, run):
    corpus = generator.open_corpus(build(hard=50, count=30, splits={"dev": 100}))
    files = true_fields(corpus)
    hard = {document.key.path.rpartition("/")[2] for document in corpus.filter(stratum="hard")}

    def reply(message):
        [name] = file_names(message)
        return "{}" if name in hard else json.dumps(files[name])

    found = metrics(run(fields(corpus, pdf=True), reply))
    assert (found["accuracy"], found["hard_accuracy"]) == (1, 0)


def test_the_test_split_runs_only_when_named(mixed, build):
    assert {sample.metadata["split"] for sample in fields(mixed).dataset} == {"train", "dev"}
    with pytest.raises(InputError, match="only when `splits` names it"):
        questions(build(count=2, splits={"test": 100}))


def test_a_relative_path_outlasts_a_change_of_folder(mixed, run, monkeypatch, tmp_path):
    monkeypatch.chdir(mixed.root.parent)
    task = fields(mixed.root.name, "dev", pdf=True)
    monkeypatch.chdir(tmp_path)
    assert metrics(run(task, lambda message: "{}"))["accuracy"] == 0


def test_inspect_finds_the_tasks_by_name(mixed, run):
    arguments = {"corpus": str(mixed.root), "splits": "dev", "pdf": True}
    log = run("generator/questions", lambda message: "It is 1.00", task_args=arguments)
    assert metrics(log)["accuracy"] == 0
