"""Writing one labelled text in each tool's layout. A span is (start, end, label), and a link (source, target, role)."""

import io
import json
import re
import zipfile
from xml.sax.saxutils import quoteattr

from spacy_eventx import formats

TEXT = "😀 Kelara bought the 𠮷 mill.\r\nIt closed Stanhaven Works."


def at(words, label, text=TEXT):
    return text.index(words), text.index(words) + len(words), label


SPANS = [at("Kelara", "Org"), at("bought", "Sale"), at("the 𠮷 mill", "Site"), at("closed", "Closure")]
SPANS.append(at("Stanhaven Works", "Site"))
LINKS = [(1, 0, "Buyer"), (1, 2, "Asset"), (3, 4, "Plant")]
EVENTS = [
    ("Sale", "bought", [("Buyer", "Kelara"), ("Asset", "the 𠮷 mill")]),
    ("Closure", "closed", [("Plant", "Stanhaven Works")]),
]


def outline(document):
    if document.events is None:
        return None
    return [
        (event.type, event.trigger and event.trigger.text, [(each.role, each.text) for each in event.arguments])
        for event in document.events
    ]


def read(path, format, **settings):
    return [outline(document) for document in formats.read(path, format, **settings)]


def in_utf16(text, spans):
    def units(offset):
        return len(text[:offset].encode("utf-16-le")) // 2

    return [(units(start), units(end), label) for start, end, label in spans]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def region(id, start, end, control="label", type="labels", **value):
    value = {"start": start, "end": end} | value
    return {"id": f"r{id}", "from_name": control, "to_name": "text", "type": type, "value": value}


def results(text=TEXT, spans=SPANS, links=LINKS, direction="right"):
    quotes = [re.sub("[\r\n]", r"\\n", text[start:end]) for start, end, _ in spans]
    regions = [region(n, start, end, text=quotes[n], labels=[label]) for n, (start, end, label) in enumerate(spans)]
    return regions + [
        {
            "type": "relation",
            "from_id": f"r{a}",
            "to_id": f"r{b}",
            "direction": direction,
            "labels": [role] * bool(role),
        }
        for a, b, role in links
    ]


def label_studio(text=TEXT, spans=SPANS, links=LINKS):
    annotation = {"id": 1, "completed_by": 1, "was_cancelled": False, "result": results(text, spans, links)}
    return {"id": 7, "data": {"text": text}, "annotations": [annotation], "predictions": [], "drafts": []}


def doccano(text=TEXT, spans=SPANS, links=LINKS):
    entities = [
        {"id": 10 + n, "label": label, "start_offset": start, "end_offset": end}
        for n, (start, end, label) in enumerate(in_utf16(text, spans))
    ]
    relations = [{"id": n, "from_id": 10 + a, "to_id": 10 + b, "type": role} for n, (a, b, role) in enumerate(links)]
    return {"id": 7, "text": text, "entities": entities, "relations": relations, "Comments": []}


def tokenize(text):
    return [found.span() for found in re.finditer(r"\w+|\S", text)]


def prodigy(text=TEXT, spans=SPANS, links=LINKS):
    places = tokenize(text)
    starts, ends = ([place[side] for place in places] for side in (0, 1))
    marked = [
        {"start": start, "end": end, "token_start": starts.index(start), "token_end": ends.index(end), "label": label}
        for start, end, label in spans
    ]
    relations = [
        {"head": marked[a]["token_end"], "child": marked[b]["token_end"], "label": role}
        | {"head_span": marked[a], "child_span": marked[b]}
        for a, b, role in links
    ]
    tokens = [{"text": text[start:end], "start": start, "end": end, "id": n} for n, (start, end) in enumerate(places)]
    task = {"text": text, "tokens": tokens, "spans": marked, "relations": relations, "answer": "accept"}
    return task | {"_input_hash": len(text), "_task_hash": 2, "_view_id": "relations"}


def xmi_of(text, body, version="1.0"):
    return (
        f'<?xml version="{version}" encoding="UTF-8"?><xmi:XMI xmlns:xmi="http://www.omg.org/XMI" '
        'xmlns:cas="http:///uima/cas.ecore" xmlns:custom="http:///webanno/custom.ecore" '
        'xmlns:seg="http:///de/tudarmstadt/ukp/dkpro/core/api/segmentation/type.ecore" xmi:version="2.0">\n'
        f'<cas:NULL xmi:id="0"/><seg:Sentence xmi:id="2" sofa="1" begin="0" end="1"/>\n{body}\n'
        f'<cas:Sofa xmi:id="1" sofaNum="1" sofaID="_InitialView" sofaString={quoteattr(text)}/></xmi:XMI>'
    )


def xmi(text=TEXT, spans=SPANS, links=LINKS):
    elements = [
        f'<custom:Span xmi:id="{10 + n}" sofa="1" begin="{start}" end="{end}" label="{label}"/>'
        for n, (start, end, label) in enumerate(in_utf16(text, spans))
    ] + [
        f'<custom:Relation xmi:id="{100_000 + n}" sofa="1" begin="0" end="1" Governor="{10 + a}" Dependent="{10 + b}" '
        f'label="{role}"/>'
        for n, (a, b, role) in enumerate(links)
    ]
    return xmi_of(text, "\n".join(elements))


def cas_json(text=TEXT, spans=SPANS, links=LINKS):
    parts = [{"%ID": 1, "%TYPE": "uima.cas.Sofa", "sofaID": "_InitialView", "sofaString": text}]
    for n, (start, end, label) in enumerate(in_utf16(text, spans)):
        parts.append({"%ID": 10 + n, "%TYPE": "custom.Span", "@sofa": 1, "begin": start, "end": end, "label": label})
    for n, (a, b, role) in enumerate(links):
        ends = {"@Governor": 10 + a, "@Dependent": 10 + b}
        parts.append({"%ID": 100_000 + n, "%TYPE": "custom.Relation", "@sofa": 1, "end": 1, "label": role} | ends)
    return {"%TYPES": {}, "%FEATURE_STRUCTURES": parts, "%VIEWS": {}}


def tsv(text=TEXT, spans=SPANS, links=LINKS):
    places = tokenize(text)
    first_rows = [[place[0] for place in places].index(start) + 1 for start, _, _ in spans]
    lines = ["#FORMAT=WebAnno TSV 3.3", "#T_SP=webanno.custom.Span|label"]
    lines += ["#T_RL=webanno.custom.Relation|label|BT_webanno.custom.Span", "", ""]
    lines += ["#Text=" + line.replace("\r", r"\r") for line in text.split("\n")]
    for row, (start, end) in enumerate(places, 1):
        labels = [f"{label}[{n + 1}]" for n, (first, last, label) in enumerate(spans) if first <= start < last]
        arriving = [link for link in links if first_rows[link[1]] == row]
        sources = [f"1-{first_rows[a]}[{a + 1}_{b + 1}]" for a, b, _ in arriving]
        cells = ["|".join(each) or "_" for each in (labels, [role for *_, role in arriving], sources)]
        ((first, last, _),) = in_utf16(text, [(start, end, "")])
        lines.append("\t".join([f"1-{row}", f"{first}-{last}", text[start:end], *cells, ""]))
    return "\n".join(lines) + "\n"


LAYOUTS = {
    "label-studio.json": ("label-studio", lambda *labels: json.dumps([label_studio(*labels)])),
    "doccano.jsonl": ("doccano", lambda *labels: json.dumps(doccano(*labels), ensure_ascii=False)),
    "prodigy.jsonl": ("prodigy", lambda *labels: json.dumps(prodigy(*labels))),
    "inception.xmi": ("inception", xmi),
    "inception.json": ("inception", lambda *labels: json.dumps(cas_json(*labels), indent=2)),
    "inception.tsv": ("inception", tsv),
}


def write_export(folder, name, *labels):
    format, make = LAYOUTS[name]
    (folder / name).write_bytes(make(*labels).encode())
    return folder / name, format
