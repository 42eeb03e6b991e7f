"""The strict schemas, against the vendors' published rules and their own SDKs."""

import copy
import tarfile
from pathlib import Path
from types import SimpleNamespace

import jsonschema
import pytest

import generator
from generator.building.schemas import form_schema
from generator.plugin.registry import Registry
from generator.store.schemas import packet_schema, read_schema, schema_files, strict_schema
from generator.store.writer import pretty_json

KEYWORDS = {"type", "description", "properties", "required", "additionalProperties", "items"}


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(Path(__file__).parents[1] / "released" / "0.1.0.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "corpus"


@pytest.fixture(scope="module")
def every_form(tmp_path_factory):
    folder = tmp_path_factory.mktemp("every_form")
    (folder / "schemas").mkdir()
    registry = Registry()
    for family in map(registry.family, registry.builtin_ids()):
        for year in family.years:
            schema = pretty_json(form_schema(family, year))
            (folder / "schemas" / f"{family.id}-{year}.json").write_bytes(schema)
    return folder


@pytest.fixture(scope="module")
def schemas(every_form, released):
    found = []
    for corpus in (every_form, released):
        found += [strict_schema(read_schema(file)) for file in schema_files(corpus)]
        found.append(packet_schema(corpus, strict=True))
    assert len(found) > 44
    return found


def nodes(schema, depth=1):
    yield schema, depth
    children = [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]
    for child in children:
        yield from nodes(child, depth + 1)
    for choice in schema.get("anyOf", ()):
        yield from nodes(choice, depth)


def broken_rules(schema):
    """OpenAI's rules and limits, then Anthropic's."""
    every = [node for node, _ in nodes(schema)]
    objects = [node for node in every if "properties" in node]
    names = [name for node in objects for name in node["properties"]]
    choices = [choice for node in every for choice in node.get("enum", ())]
    kept = {
        "root": schema["type"] == "object",
        "keywords": all(node.keys() <= KEYWORDS | {"enum", "anyOf"} for node in every),
        "required": all(node.get("required") == list(node["properties"]) for node in objects),
        "closed": all(node.get("additionalProperties") is False for node in objects),
        "properties": len(names) <= 5000,
        "depth": max(depth for _, depth in nodes(schema)) <= 10,
        "length": sum(map(len, names + choices)) <= 120_000,
        "choices": len(choices) == len(set(choices)) <= 1000,
        "unions": sum("anyOf" in node or isinstance(node["type"], list) for node in every) <= 16,
    }
    return [rule for rule, is_kept in kept.items() if not is_kept]


def test_every_form_year_and_packet_keeps_the_published_rules(schemas, every_form):
    assert [broken_rules(schema) for schema in schemas] == [[]] * len(schemas)
    stored = read_schema(every_form / "schemas" / "w-2-2025.json")
    assert broken_rules(stored) == ["keywords", "required", "unions"]


def test_openais_sdk_finds_nothing_to_change(schemas):
    make_strict = pytest.importorskip("openai.lib._pydantic")._ensure_strict_json_schema
    for schema in schemas:
        given = copy.deepcopy(schema)
        assert make_strict(given, path=(), root=given) == schema


def test_anthropics_sdk_keeps_every_keyword(schemas):
    transform = pytest.importorskip("anthropic").transform_schema
    for schema in schemas:
        pairs = zip(nodes(schema), nodes(transform(copy.deepcopy(schema))), strict=True)
        for (ours, _), (theirs, _) in pairs:
            assert ours.get("description") == theirs.get("description")
            assert ours.keys() - theirs.keys() <= ({"type"} if "enum" in ours else set())


@pytest.mark.parametrize("vertexai", [False, True])
def test_googles_sdk_converts_each(schemas, vertexai):
    convert = pytest.importorskip("google.genai._transformers").t_schema
    for schema in schemas:
        converted = convert(SimpleNamespace(vertexai=vertexai), copy.deepcopy(schema))
        assert converted.required == schema["required"]


def test_each_description_names_its_box_and_says_what_a_blank_is(every_form):
    for file in schema_files(every_form):
        stored = read_schema(file)
        for (old, _), (new, _) in zip(nodes(stored), nodes(strict_schema(stored)), strict=True):
            if "x-type" in old:
                boxes = old["x-box"] if isinstance(old["x-box"], list) else [old["x-box"] or ""]
                assert all(
                    text in new["description"] for text in (*boxes, old["title"].rstrip("."))
                )
                assert ('""' in new["description"]) == (new["type"] == "string")


def test_a_packet_says_in_which_years_a_box_has_which_number(every_form):
    choices = packet_schema(every_form, strict=True)["properties"]["documents"]["items"]["anyOf"]
    [form] = (c["properties"] for c in choices if c["properties"]["form"]["enum"] == ["1099-nec"])
    description = form["fields"]["properties"]["nonemployee_compensation"]["description"]
    assert "2025: Box 1:" in description and "In 2026: Box 1a:" in description


def filled(schema, values, blank_rows, name=""):
    """What a model that reads perfectly gives."""
    if schema["type"] == "object":
        return {
            member: filled(child, values, blank_rows, f"{name}.{member}".lstrip("."))
            for member, child in schema["properties"].items()
        }
    if schema["type"] == "array":
        inner = (each.removeprefix(f"{name}.") for each in values if each.startswith(f"{name}."))
        count = len({each.partition(".")[0] for each in inner}) + blank_rows
        return [filled(schema["items"], values, blank_rows, f"{name}.{n}") for n in range(count)]
    return values.get(name) or (False if schema["type"] == "boolean" else "")


@pytest.mark.parametrize("blank_rows", [0, 1])
@pytest.mark.parametrize("which", ["released", "starter"])
def test_output_that_follows_a_strict_schema_scores_as_it_is(request, which, blank_rows):
    corpus = generator.open_corpus(request.getfixturevalue(which))
    choices = corpus.packet_schema(strict=True)["properties"]["documents"]["items"]["anyOf"]
    by_form = {choice["properties"]["form"]["enum"][0]: choice for choice in choices}
    singles, packets = [], {}
    for document in corpus:
        form, values = document.key.form, document.values
        schema = corpus.schema(form, document.key.year, strict=True)
        singles.append({"id": document.id, "fields": filled(schema, values, blank_rows)})
        jsonschema.Draft202012Validator(schema).validate(singles[-1]["fields"])
        fields = filled(by_form[form]["properties"]["fields"], values, blank_rows)
        packets.setdefault(document.key.path, []).append({"form": form, "fields": fields})
    for given in (singles, [{"id": path, "documents": each} for path, each in packets.items()]):
        report = generator.score(corpus, given, unseal=True)
        assert report.fields.correct == report.fields.scored > 100
        assert report.unknown_fields == []
