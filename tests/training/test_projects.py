"""`eventx init`, the configs, and training through spaCy's own commands."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train
from spacy.training.initialize import init_nlp
from typer.testing import CliRunner

from recipes import configure, prepare
from recipes.configs import configs
from spacy_eventx import formats
from spacy_eventx.bridge.model import shim_of
from spacy_eventx.bridge.weights import read_weights
from spacy_eventx.bundled import BUNDLED
from spacy_eventx.cli import app
from spacy_eventx.cli.convert import convert
from spacy_eventx.training.corpus import read_examples
from spacy_eventx.training.recipe import COMPONENTS, EVALUATIONS
from tests.small import NEWS, SMALL

ROOT = Path(__file__).parents[2]


def init(folder, corpus, *options):
    arguments = ["init", folder, "--component", "iatrf_decoder", "--lang", "en", "--train", corpus, "--dev", corpus]
    return CliRunner().invoke(app, [*map(str, arguments), *options])


def test_the_committed_configs_come_from_the_template():
    folder = ROOT / "configs"
    assert {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*.cfg")} == configs()


@pytest.mark.parametrize("path", [path for path in configs() if "transformer/" not in path])
def test_each_config_builds_its_pipeline(path):
    nlp = spacy.util.load_model_from_config(spacy.util.load_config(ROOT / "configs" / path), auto_fill=True)
    assert nlp.pipe_names == [Path(path).stem]
    assert nlp.create_optimizer().grad_clip == COMPONENTS[Path(path).stem].grad_clip


@pytest.mark.parametrize("component", COMPONENTS)
def test_schedules_grow_with_the_corpus_and_end_on_an_evaluation(component):
    schedules = [COMPONENTS[component].schedule(size) for size in (1, 100, 1000, 30_000)]
    seen = [schedule.steps * schedule.batch_size for schedule in schedules]
    assert seen == sorted(set(seen)) and seen[-1] >= 3 * 30_000
    assert all(schedule.steps == EVALUATIONS * schedule.eval_frequency for schedule in schedules)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", (), "empty"),
        ('{"text": "a", "events": []}\n', (), "no events"),
        ('{"text": "a"}\n', (), '"events"'),
        ('{"text": "a", "event_list": [{"event_type": "x", "arguments": []}]}\n', (), "another format"),
        (None, ("--component", "other"), "Unknown component"),
        (None, ("--lang", "nonsense"), "--lang nonsense"),
        (None, ("--from", "zh_equity_iatrf"), "language 'en'"),
        (None, ("--from", "en_general_mcted"), "en_general_mcted is a model of mcted_detector"),
        (None, ("--encoder", "zh_equity_iatrf"), "cannot be the encoder"),
        (None, ("--encoder", "none", "--encoder-layers", "2"), "needs an encoder"),
        (None, ("--encoder", str(ROOT / "docs")), "has no config.json"),
        (None, ("--component", "mcted_detector", "--from", "en_general_mcted", "--encoder", "none"), "its own encoder"),
        (None, ("--component", "mcted_detector", "--base", "zh_core_web_sm"), "language is 'zh'"),
        (None, ("--component", "mcted_detector", "--lang", "de"), "spacy download de_core_news_sm"),
    ],
)
def test_init_names_the_cause_and_writes_nothing(tmp_path, content, options, cause):
    corpus = tmp_path / "corpus.jsonl"
    formats.write(corpus, NEWS) if content is None else corpus.write_text(content)
    result = init(tmp_path / "project", corpus, *options)
    assert result.exit_code == 1 and cause in result.stderr
    assert not (tmp_path / "project").exists()


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        ((), {}),
        (("--encoder", "none"), {"pretrained_encoder": None}),
        (("--encoder-layers", "3"), {"pretrained_depth": 3}),
    ],
)
def test_init_writes_the_chosen_encoder(tmp_path, options, settings):
    formats.write(tmp_path / "corpus.jsonl", NEWS)
    assert init(tmp_path / "project", tmp_path / "corpus.jsonl", *options).exit_code == 0
    model = spacy.util.load_config(tmp_path / "project/configs/config.cfg")["components"]["iatrf_decoder"]["model"]
    assert model == {"@architectures": "eventx.IATRF.v1"} | settings


@pytest.mark.parametrize(("options", "inherits"), [((), True), (("--encoder", "none"), False)])
def test_chinese_records_start_from_the_bundled_network_without_its_labels(tmp_path, options, inherits):
    corpus = tmp_path / "corpus.jsonl"
    formats.write(corpus, list(formats.read(ROOT / "assets/demo_records/train.jsonl"))[:12])
    assert init(tmp_path / "project", corpus, "--lang", "zh", *options).exit_code == 0
    paths = {"paths.train": str(corpus), "paths.dev": str(corpus)}
    pipe = init_nlp(spacy.util.load_config(tmp_path / "project/configs/config.cfg", paths)).get_pipe("iatrf_decoder")
    assert set(pipe.labels) == {event.type for document in formats.read(corpus) for event in document.events}
    bundled, _ = read_weights(BUNDLED["zh_equity_iatrf"].weights.read_bytes())
    own = shim_of(pipe.model).for_prediction().state_dict()
    for name in ("encoder.embed.table.weight", "context.mention.weight"):
        assert own[name].equal(bundled[name].float()) == inherits
    assert not own["tagger.weight"][0].equal(bundled["tagger.weight"][0].float())


def test_init_leaves_a_folder_in_use_alone(tmp_path):
    formats.write(tmp_path / "corpus.jsonl", NEWS)
    assert "not empty" in init(tmp_path, tmp_path / "corpus.jsonl").stderr
    assert [path.name for path in tmp_path.iterdir()] == ["corpus.jsonl"]


def test_the_reader_gives_the_parse_but_not_the_gold(tmp_path):
    formats.write(tmp_path / "corpus.jsonl", NEWS)
    for example, document in zip(
        read_examples(spacy.blank("en"), tmp_path / "corpus.jsonl", "en_core_web_sm"), NEWS, strict=True
    ):
        assert example.predicted.has_annotation("DEP") and example.predicted.user_data == {}
        assert example.reference._.events == document.events


@pytest.mark.parametrize("component", COMPONENTS)
def test_the_projects_steps_save_a_pipeline_that_reads_raw_chinese(tmp_path, component):
    demo = "demo_power" if component == "mcted_detector" else "demo_records"
    documents = [document for document in formats.read(ROOT / "assets" / demo / "dev.jsonl") if document.events][:4]
    for split in ("train", "dev", "test"):
        formats.write(tmp_path / "data" / f"{split}.jsonl", documents)
    prepare.main("demo", tmp_path / "data", component, tmp_path / "corpus")
    configure.main(ROOT / "configs" / f"{component}.cfg", "demo", tmp_path / "corpus", tmp_path / "config.cfg")
    overrides = {f"components.{component}.model.{key}": value for key, value in SMALL[component].items()}
    overrides |= {
        "training.optimizer.learn_rate.total_steps": 150,
        "training.eval_frequency": 150,
        "training.dropout": 0.0,
    }
    train(
        tmp_path / "config.cfg",
        tmp_path / "training",
        overrides=overrides | {"training.optimizer.learn_rate.initial_rate": 0.01},
    )

    best = tmp_path / "training" / "model-best"
    tuned = CliRunner().invoke(app, ["tune", str(best), str(tmp_path / "corpus" / "dev.jsonl")])
    assert tuned.exit_code == 0 and "thresholds" in tuned.stderr
    nlp = spacy.load(best)
    assert nlp.get_pipe(component).task.calibration
    assert (len(nlp("公司股东")) < 4) == COMPONENTS[component].needs_parse  # the parser's own word segmenter
    convert(tmp_path / "corpus" / "test.jsonl", tmp_path / "test.spacy", lang="zh")
    evaluate(str(best), tmp_path / "test.spacy", output=tmp_path / "scores.json")
    assert json.loads((tmp_path / "scores.json").read_text())[f"{component}_f"] > 0.6
