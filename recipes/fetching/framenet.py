"""FrameNet 1.7's XML as the JSON Lines that `recipes.general.frame_corpus` reads."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from recipes.fetching.files import members, write_lines

# The full-text documents that are kept out of training.
HELD_OUT = {
    "dev": """ANC__110CYL072 KBEval__MIT LUCorpus-v0.3__20000415_apw_eng-NEW LUCorpus-v0.3__ENRON-pearson-email-25jul02
        Miscellaneous__Hijack NTI__NorthKorea_NuclearOverview NTI__WMDNews_062606 PropBank__TicketSplitting""",
    "test": """ANC__110CYL067 ANC__110CYL069 ANC__112C-L013 ANC__IntroHongKong ANC__StephanopoulosCrimes
        ANC__WhereToHongKong KBEval__Brandeis KBEval__Stanford KBEval__atm KBEval__cycorp KBEval__parc KBEval__utd-icsi
        LUCorpus-v0.3__20000410_nyt-NEW LUCorpus-v0.3__AFGP-2002-602187-Trans LUCorpus-v0.3__IZ-060316-01-Trans-1
        LUCorpus-v0.3__SNO-525 LUCorpus-v0.3__enron-thread-159550 LUCorpus-v0.3__sw2025-ms98-a-trans.ascii-1-NEW
        Miscellaneous__Hound-Ch14 Miscellaneous__SadatAssassination NTI__NorthKorea_Introduction
        NTI__Syria_NuclearOverview PropBank__AetnaLifeAndCasualty""",
}
THIRD_PARTY_CORPORA = ("LUCorpus", "PropBank")  # newswire and the like, which FrameNet's licence may not cover

_NAMESPACES = {"": "http://framenet.icsi.berkeley.edu"}
_EXAMPLE_OR_TAG = re.compile(r"<ex>.*?</ex>|<[^>]*>", re.DOTALL)

Line = dict[str, Any]


def build(folder: Path) -> None:
    archive = folder / "framenet_v17.zip"
    write_lines(folder / "frames.jsonl.gz", (_frame(root) for _, root in _roots(archive, "frame")))

    full_text = [{"doc": name} | it for name, root in _roots(archive, "fulltext") for it in _sentences(root)]
    split_of = {document: split for split, names in HELD_OUT.items() for document in names.split()}
    for split in ("train", *HELD_OUT):
        in_split = (it for it in full_text if split_of.get(it["doc"], "train") == split)
        write_lines(folder / f"fulltext_{split}.jsonl.gz", in_split)
    third_party = sorted(it["id"] for it in full_text if it["doc"].startswith(THIRD_PARTY_CORPORA))
    write_lines(folder / "third_party_text_ids.json.gz", [third_party])

    in_full_text = {it["id"] for it in full_text}
    exemplars = (it for _, root in _roots(archive, "lu") for it in _sentences(root))
    write_lines(
        folder / "exemplars.jsonl.gz", (it for it in exemplars if it["frames"] and it["id"] not in in_full_text)
    )


def _roots(archive: Path, subfolder: str) -> Iterator[tuple[str, Element]]:
    return ((path.stem, fromstring(content)) for path, content in members(archive, f"{subfolder}/*.xml"))


def _frame(root: Element) -> Line:
    relations = {
        relation.get("type"): [frame.text for frame in relation.findall("relatedFrame", _NAMESPACES)]
        for relation in root.findall("frameRelation", _NAMESPACES)
    }
    return {
        "frame": root.attrib["name"],
        "definition": _definition(root),
        "fes": [
            {"name": role.attrib["name"], "core": role.attrib["coreType"], "definition": _definition(role)}
            for role in root.findall("FE", _NAMESPACES)
        ],
        "lus": [unit.attrib["name"] for unit in root.findall("lexUnit", _NAMESPACES)],
        "relations": {kind: frames for kind, frames in relations.items() if frames},
    }


def _definition(element: Element) -> str:
    return " ".join(_EXAMPLE_OR_TAG.sub("", element.findtext("definition", "", _NAMESPACES)).split())


def _sentences(root: Element) -> Iterator[Line]:
    """A lexical unit's file names the unit and its frame once, and a full-text file in each annotation."""
    for sentence in root.iterfind(".//sentence", _NAMESPACES):
        frames = [
            {
                "frame": annotation.get("frameName") or root.attrib["frame"],
                "lu": annotation.get("luName") or root.attrib["name"],
                "target": [[start, end] for start, end, _ in target],
                "fes": _labels(annotation, "layer[@name='FE'][@rank='1']"),
                "status": annotation.attrib["status"],
            }
            for annotation in sentence.findall("annotationSet", _NAMESPACES)
            if (target := _labels(annotation, "layer[@name='Target']"))
        ]
        yield {"id": sentence.attrib["ID"], "text": sentence.findtext("text", "", _NAMESPACES), "frames": frames}


def _labels(annotation: Element, layer: str) -> list[tuple[int, int, str]]:
    """FrameNet's ends are inclusive, and a role that is only understood has no offsets."""
    labels = annotation.findall(f"{layer}/label[@start][@end]", _NAMESPACES)
    return [(int(label.attrib["start"]), int(label.attrib["end"]) + 1, label.attrib["name"]) for label in labels]
