"""Writing a spaCy project for a user's own data."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy.language import Language
from thinc.api import Config

from .. import formats
from ..bundled import BUNDLED, ENGLISH_MODEL, default_base, find_bundled, require_transformers
from ..errors import EventxError
from ..events import Document
from ..formats.worded_schema import WordedSchema, read_schema
from ..pipeline.schema_setting import storable
from .choosing import DETECTOR, Choice, choose_component, describe_start
from .encoders import DEFAULT_ENCODER, EncoderChoice
from .languages import guess_language, load_language
from .recipe import TEMPLATES, Recipe, defaults_of
from .sheets.corpus import read_labelled
from .sheets.texts import NO_TEXTS, Texts
from .splits import FEWEST_TO_SPLIT, FEWEST_TO_TRUST, check_learnable, count_with_events, hold_out


@dataclass(frozen=True)
class Project:
    recipe: Recipe
    notes: list[str]  # what was decided for the user, and why


def write_project(
    folder: Path,
    *,
    train: Path,
    dev: Path | None = None,
    texts: Texts = NO_TEXTS,
    component: str | None = None,
    lang: str | None = None,
    base: str | None = None,
    start_from: str | None = None,
    transformer: str | None = None,
    encoder: EncoderChoice = DEFAULT_ENCODER,
    schema: Any = None,
) -> Project:
    """Everything is checked first, so that a mistake shows now and not in the middle of training."""
    if component:
        defaults_of(component)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise EventxError(f"{folder}: exists and is not empty. Name a new folder.")
    if transformer:
        require_transformers("--transformer")
    worded = None if schema is None else read_schema(schema)
    files, notes = read_labelled([path for path in (train, dev) if path], texts)
    check_learnable(train, files[train])

    if not lang:
        lang = _choose_language(train, files[train], base, start_from)
        notes.append(f"Chose --lang {lang}.")
    if worded:
        component = component or DETECTOR
        _check_schema_fits(
            component, lang, has_other_start=bool(start_from or transformer) or encoder != DEFAULT_ENCODER
        )
        notes += _notes_on_schema(worded, files[train])
    if not component:
        choice = _choose_component(files[train], lang, base, start_from)
        component = choice.component
        notes.append(str(choice))
    defaults = defaults_of(component)
    base = base or (default_base(lang) if defaults.needs_parse else None)
    load_language(lang, base, needs_parse=defaults.needs_parse)
    if start_from:
        _check_start(start_from, component, lang)
    for path, documents in files.items():
        check_learnable(path, documents, component)

    rival = "--from" if start_from else "--transformer" if transformer else None
    settings = encoder.settings(component, lang, rival)
    if name := settings.get("pretrained_encoder"):
        settings["pretrained_encoder"] = _portable(name)
    is_pretrained = encoder.is_bert(lang) and not transformer

    in_train, in_dev = (files[train], files[dev]) if dev else hold_out(files[train])
    recipe = Recipe(
        component=component,
        lang=lang,
        schedule=defaults.schedule(sum(document.events is not None for document in in_train), pretrained=is_pretrained),
        model=settings,
        base=_portable(base),
        start_from=_portable(start_from),
        transformer=_portable(transformer),
        schema=storable(worded) if worded else None,
    )
    _write_files(folder, recipe, in_train, in_dev)
    return Project(recipe, notes + _notes_on_dev(in_train, in_dev, held_out=dev is None))


def _choose_language(path: Path, documents: list[Document], base: str | None, start_from: str | None) -> str:
    if start_from and not base:
        return describe_start(start_from)[1]
    if lang := load_language(None, base).lang if base else guess_language(documents):
        return lang
    raise EventxError(f"{path}: cannot tell the language of the texts. Name it with --lang, such as en, de or ru.")


def _choose_component(documents: list[Document], lang: str, base: str | None, start_from: str | None) -> Choice:
    choice = choose_component(documents, lang, base)
    offered = describe_start(start_from)[0] if start_from else [choice.component]
    return choice if choice.component in offered else Choice(offered[0], f"that is what {start_from} has")


def _check_start(source: str, component: str, lang: str) -> None:
    if source in BUNDLED:
        find_bundled(component, lang, source)
        return
    components, its_lang = describe_start(source)
    if component not in components or its_lang != lang:
        raise EventxError(f"--from {source}: that pipeline has no {component} for the language {lang!r}.")


def _check_schema_fits(component: str, lang: str, *, has_other_start: bool) -> None:
    if (component, lang) != (DETECTOR, "en"):
        raise EventxError(f"--schema works for {DETECTOR} in English, and this is {component} for {lang!r}.")
    if has_other_start:
        raise EventxError(f"--schema starts from {ENGLISH_MODEL}, so leave out --from, --transformer and --encoder.")


def _notes_on_schema(schema: WordedSchema, train: list[Document]) -> list[str]:
    """A name that is spelled in two ways would be learned as two."""
    events = [event for document in train for event in document.events or ()]
    missing = {event.type for event in events} - schema.keys()
    missing |= {
        f"{argument.role} of {event.type}"
        for event in events
        for argument in event.arguments
        if event.type in schema and argument.role not in schema[event.type]["roles"]
    }
    return (
        [f"Not in the schema, and so learned from the labels alone: {', '.join(sorted(missing))}."] if missing else []
    )


def _write_files(folder: Path, recipe: Recipe, train: list[Document], dev: list[Document]) -> None:
    splits = {name: documents for name, documents in (("train", train), ("dev", dev)) if documents}
    for name, documents in splits.items():
        formats.write(folder / "assets" / f"{name}.jsonl", documents)
    (folder / "configs").mkdir()
    (folder / "configs" / "config.cfg").write_text(_config(recipe, dev), encoding="utf-8")
    project = TEMPLATES.get_template("project.yml.jinja").render(
        component=recipe.component,
        lang=recipe.lang,
        splits=list(splits),
        name=re.sub("[^a-z0-9]+", "_", folder.resolve().name.lower()).strip("_") or "events",
        base_option=f" --base {_script_argument(recipe.base)}" if recipe.base else "",
    )
    (folder / "project.yml").write_text(project, encoding="utf-8")


def _config(recipe: Recipe, dev: list[Document]) -> str:
    """A small dev set would choose a lucky checkpoint. Where no score has weight all tie, and spaCy keeps the last."""
    if count_with_events(dev) >= FEWEST_TO_TRUST:
        return recipe.config()
    weights = Language.get_factory_meta(recipe.component).default_score_weights or {}
    # A score of weight 0 is still printed, and one of weight null is not.
    unweighted = {score: 0.0 if dev and weight is not None else None for score, weight in weights.items()}
    changes: dict[str, Any] = {"training": {"score_weights": unweighted}}
    if not dev:
        changes["corpora"] = {"dev": {"optional": True}}
    return Config().from_str(recipe.config(), interpolate=False).merge(changes).to_str(interpolate=False) + "\n"


def _notes_on_dev(train: list[Document], dev: list[Document], *, held_out: bool) -> list[str]:
    if not dev:
        return [
            f"Training on all {len(train):,} documents, with the last checkpoint and the default thresholds: there are "
            f"too few to hold some out, which takes {FEWEST_TO_SPLIT} different ones with events. "
            "So there will be no score, as none could be trusted. To get one, label more and give them as --dev."
        ]
    if held_out:
        return [f"Held out {len(dev):,} of {len(train) + len(dev):,} documents as assets/dev.jsonl."]
    if (size := count_with_events(dev)) < FEWEST_TO_TRUST:
        return [
            f"Warning: dev has too few documents with events to trust its score: {size}, where it takes "
            f"{FEWEST_TO_TRUST}. Training keeps its last checkpoint, and not the one that dev happens to favour."
        ]
    return []


def _script_argument(value: str) -> str:
    """Both Windows and other systems split a script's words at double quotes. `eventx` drops those that are left."""
    return f'"{value}"' if re.search(r"[\s']", value) else value


def _portable(name: str | None) -> str | None:
    """The project's commands run in its own folder, where a relative path would point elsewhere."""
    return Path(name).resolve().as_posix() if name and name not in BUNDLED and Path(name).is_dir() else name
