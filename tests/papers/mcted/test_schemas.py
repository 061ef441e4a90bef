import json
import pickle

import pytest
import spacy
from spacy.training import Example

import spacy_eventx
from spacy_eventx import Argument, Event, EventxError, Mention
from spacy_eventx.formats.worded_schema import MOST_TYPES, read_schema
from spacy_eventx.papers.mcted.examples import ExampleFinder
from tests.small import dicts, parsing_pipeline

SCHEMA = {
    "Layoff": {
        "description": "a firm dismisses staff",
        "triggers": ["lay off", "dismiss", "cut"],
        "roles": {"Company": "who dismisses people", "Jobs": "how many are dismissed"},
    },
    "Deal.Purchase": {
        "description": "a firm is bought, for a price in $ or ${euros}",
        "triggers": ["acquire"],
        "roles": {"Buyer": "who buys", "Target.Firm": "what is bought"},
    },
}
TEXT = "Norvik acquired Keel Works. Dorran has laid off 300 workers."


def following(schema, **config):
    nlp = parsing_pipeline()
    nlp.add_pipe("mcted_detector", name="mine", config={"schema": schema, **config})
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return following(SCHEMA)


def test_types_and_roles_come_from_the_words(nlp):
    purchase, layoff = nlp(TEXT)._.events
    assert (purchase.type, purchase.status, purchase.source) == ("Deal.Purchase", "actual", "mine")
    assert [(it.role, it.text) for it in purchase.arguments] == [("Buyer", "Norvik"), ("Target.Firm", "Keel Works")]
    assert (layoff.trigger.text, layoff.arguments[0].text) == ("laid off", "Dorran")
    assert [it.value for it in layoff.arguments if it.role == "Jobs"] == [300]
    assert nlp.get_pipe("mine").label_data["Layoff"] == ["Company", "Jobs"]


@pytest.mark.parametrize(
    ("text", "types"),
    [
        ("The bank sacked 40 clerks.", ["Layoff"]),
        ("Acme fired 200 engineers last week.", ["Layoff"]),
        ("The acquisition of Keel Works was costly.", ["Deal.Purchase"]),
        ("Halden bought its rival.", ["Deal.Purchase"]),
        ("The weather was mild, and children played in the park.", []),
    ],
)
def test_example_words_generalise(nlp, text, types):
    assert [event.type for event in nlp(text)._.events] == types


@pytest.mark.parametrize(
    ("example", "text", "found"),
    [
        ("lay off", "The LAYOFFS and a lay-off", ["LAYOFFS", "lay-off"]),
        ("lay off", "They laid the workers off.", ["laid"]),
        ("lay off", "They lay, off the coast.", []),
        ("acquired", "It acquires them, acquiring more.", ["acquires", "acquiring"]),
        ("steal", "They stole what was stolen.", ["stole", "stolen"]),
        ("data breach", "Two data breaches, but no data.", ["data breaches"]),
        ("cancel", "It was cancelled or canceled.", ["cancelled", "canceled"]),
        ("wound", "The wind wounded nobody.", ["wounded"]),
        ("rob", "A robe for the robbed.", ["robbed"]),
    ],
)
def test_example_words_are_found_in_any_form(nlp, example, text, found):
    source = nlp.get_pipe("mine").task.source(nlp(text), text)
    matches = ExampleFinder(read_schema({"Type": {"triggers": [example]}})).find(source)
    assert [text[source.units.starts[first] : source.units.ends[last]] for first, last, _ in matches] == found


def test_an_example_word_is_never_missed(nlp):
    assert [event.trigger.text for event in nlp("A cut of beef.")._.events] == ["cut"]


@pytest.mark.parametrize("as_file", [False, True])
def test_the_schema_is_saved_with_the_pipeline(nlp, tmp_path, as_file):
    (path := tmp_path / "schema.json").write_text(json.dumps(SCHEMA), encoding="utf-8-sig")
    following(str(path) if as_file else SCHEMA).to_disk(tmp_path / "saved")
    path.unlink()
    loaded = spacy.load(tmp_path / "saved")
    assert loaded.get_pipe("mine").schema == read_schema(SCHEMA)
    assert dicts(loaded(TEXT)) == dicts(pickle.loads(pickle.dumps(loaded))(TEXT)) == dicts(nlp(TEXT))


def test_the_ready_schema_finds_business_news():
    events = following("business_news")("Halden appointed Ana Solberg. Ferro sued Halden.")._.events
    assert [(it.type, [argument.role for argument in it.arguments]) for it in events] == [
        ("Appointment", ["Company", "Person"]),
        ("Lawsuit", ["Plaintiff", "Defendant"]),
    ]


def test_short_forms_of_a_type():
    assert read_schema({"Fire": None, "Flood": "water covers land", "Theft": {"roles": ["Thief"]}}) == {
        "Fire": {"description": None, "triggers": [], "roles": {}},
        "Flood": {"description": "water covers land", "triggers": [], "roles": {}},
        "Theft": {"description": None, "triggers": [], "roles": {"Thief": None}},
    }


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        ({}, "has no event type"),
        (["Layoff"], "is not a mapping"),
        ({"Layoff": {"trigger": ["cut"]}}, "type 'Layoff': has the unknown key 'trigger'. Is it 'triggers'"),
        ({"Layoff": {"triggers": "cut"}}, '"triggers" must be a list'),
        ({"Layoff": {"triggers": ["cut", 5]}}, "a trigger must be words, not 5"),
        ({"Layoff": {"roles": {"Jobs": ["many"]}}}, "the description of 'Jobs' must be words"),
        ({"Layoff": {"triggers": ["裁员"]}}, "not described in English"),
        (dict.fromkeys(map(str, range(MOST_TYPES + 1))), "The limit is 300"),
        ("nowhere.yaml", "is no schema file, nor one of the ready schemas: business_news"),
    ],
)
def test_a_malformed_schema_is_refused_at_once(schema, message):
    with pytest.raises(EventxError, match=message):
        spacy.blank("en").add_pipe("mcted_detector", config={"schema": schema})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.yaml", "Fire:\n  triggers: [burn\nFlood:\n", r"a.yaml:3: is not valid YAML"),
        ("a.yaml", "Fire: hot\nFire: warm\n", r"a.yaml:2: .*duplicate key"),
        ("a.json", '{"Fire": {},\n}', r"a.json:2: is not valid JSON"),
        ("a.json", '{"Fire": {}, "Fire": {}}', "'Fire' stands twice"),
    ],
)
def test_a_damaged_file_is_named_with_its_line(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(EventxError, match=message):
        read_schema(tmp_path / name)


def test_other_languages_and_models_are_refused():
    with pytest.raises(EventxError, match="works for English, and this pipeline's language is 'zh'"):
        spacy.blank("zh").add_pipe("mcted_detector", config={"schema": SCHEMA})
    with pytest.raises(EventxError, match="needs the weights of en_general_mcted"):
        following(SCHEMA, pretrained="en_maintenance_mcted")
    with pytest.raises(EventxError, match="cannot follow a schema"):
        spacy_eventx.load("en_maintenance_mcted").get_pipe("mcted_detector").follow(SCHEMA)


@pytest.mark.parametrize(
    ("example", "kin"),
    [("induce", "induction"), ("explode", "explosions"), ("injure", "injuries"), ("inspection", "inspected")],
)
def test_nouns_and_their_verbs_are_kin_but_no_examples(nlp, example, kin):
    schema, source = read_schema({"Type": {"triggers": [example]}}), nlp.get_pipe("mine").task.source(nlp(kin), kin)
    assert len(ExampleFinder(schema, with_kin=True).find(source)) == 1
    assert len(ExampleFinder(schema).find(source)) == 0


def test_a_type_needs_no_example_word():
    nlp = following({"Theft": "someone steals a thing", "Wedding": None})
    assert [it.type for it in nlp("A man stole my bicycle. They married in June. It rained.")._.events] == [
        "Theft",
        "Wedding",
    ]


def test_training_keeps_what_only_the_schema_says(tmp_path):
    nlp = following(SCHEMA)
    pipe, text = nlp.get_pipe("mine"), "Halden opened a shop."
    reference = nlp(text)
    opener = Argument(role="Opener", text="Halden", start=0, end=6)
    reference._.events = [Event(type="Opening", trigger=Mention(text="opened", start=7, end=13), arguments=[opener])]
    examples = [Example(nlp(text), reference)]
    pipe.initialize(lambda: examples)
    optimizer = nlp.create_optimizer()
    for _ in range(3):
        pipe.update(examples, sgd=optimizer)
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert loaded.get_pipe("mine").label_data == {
        "Layoff": ["Company", "Jobs"],
        "Deal.Purchase": ["Buyer", "Target.Firm"],
        "Opening": ["Opener"],
    }
    found = {event.type: [(it.role, it.text) for it in event.arguments] for event in loaded(TEXT)._.events}
    assert ("Buyer", "Norvik") in found["Deal.Purchase"] and ("Company", "Dorran") in found["Layoff"]


def test_a_form_that_labels_leave_unmarked_twice_is_left_to_the_network():
    nlp = following(SCHEMA)
    texts = ["Dorran dismissed them.", "A cut of beef.", "A cut of pork.", "They acquire a taste."]
    examples = [Example(nlp(text), nlp(text)) for text in texts]
    for example in examples:
        example.reference._.events = []
    examples[0].reference._.events = [Event(type="Layoff", trigger=Mention(text="dismissed", start=7, end=16))]
    nlp.get_pipe("mine").initialize(lambda: examples)
    assert nlp.get_pipe("mine").task.known.doubted_examples == ["cut"]
    assert 0.5 not in [it.score for it in nlp("A cut of lamb.")._.events]
    assert "acquire" in [it.trigger.text for it in nlp("They acquire a habit.")._.events]
