"""One invented document in each format's layout, and PDFs made on the spot."""

import json
from pathlib import Path

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

SCAN = object()

SAMPLES = {
    "eventx": {
        "id": "a1",
        "text": "Mara sold the mill. She left.",
        "events": [
            {
                "type": "Sale",
                "trigger": {"text": "sold", "start": 5, "end": 9},
                "arguments": [
                    {
                        "role": "Seller",
                        "text": "Mara",
                        "start": 0,
                        "end": 4,
                        "mentions": [{"text": "She", "start": 20, "end": 23}],
                    },
                    {"role": "Stage", "text": "done", "start": None, "end": None},
                ],
            }
        ],
        "entities": [{"text": "mill", "start": 14, "end": 18, "label": "Asset"}],
        "feed": {"name": "wire"},
    },
    "chfinann": [
        "SZ1",
        {
            "sentences": ["林远舟公告", "股东林远舟质押500股。"],
            "ann_mspan2dranges": {"林远舟": [[1, 2, 5], [0, 0, 3]], "500股": [[1, 7, 11]]},
            "ann_mspan2guess_field": {"林远舟": "Pledger", "500股": "PledgedShares"},
            "recguid_eventname_eventdict_list": [
                [0, "EquityPledge", {"Pledger": "林远舟", "PledgedShares": "500股", "EndDate": None}]
            ],
        },
    ],
    "duee": {
        "id": "d1",
        "title": "上市",
        "text": "青禾科技递交招股书。",
        "event_list": [
            {
                "event_type": "公司上市",
                "trigger": "招股书",
                "arguments": [
                    {"role": "上市公司", "argument": "青禾科技", "argument_start_index": 0, "alias": ["青禾"]},
                    {"role": "环节", "argument": "筹备上市"},
                ],
            }
        ],
    },
    "gtt": {
        "docid": "g1",
        "doctext": "the river front (rf) burned a bus and a van.",
        "templates": [
            {
                "incident_type": "arson",
                "PerpOrg": [[["river front", 4], ["rf", 17]]],
                "Target": [[["bus", 30]], [["van", 40]]],
                "Victim": [],
            }
        ],
    },
    "maven": {
        "id": "m1",
        "title": "Harbour",
        "content": [
            {"sentence": "A storm came.", "tokens": ["A", "storm", "came", "."]},
            {"sentence": 'The "Gull" went down.', "tokens": ["The", "``", "Gull", "''", "went", "down", "."]},
        ],
        "events": [
            {
                "type": "Catastrophe",
                "type_id": 2,
                "mention": [
                    {"id": "c1", "trigger_word": "storm", "sent_id": 0, "offset": [1, 2]},
                    {"id": "c2", "trigger_word": "went down", "sent_id": 1, "offset": [4, 6]},
                ],
            }
        ],
        "negative_triggers": [{"id": "c3", "trigger_word": "came", "sent_id": 0, "offset": [2, 3]}],
    },
    "textee": {
        "doc_id": "t",
        "wnd_id": "t_0",
        "text": "Zolvex caused a mild rash.",
        "tokens": ["Zolvex", "caused", "a", "mild", "rash", "."],
        "entity_mentions": [{"id": "E0", "text": "Zolvex", "entity_type": "Drug", "start": 0, "end": 1}],
        "event_mentions": [
            {
                "event_type": "Adverse_event",
                "trigger": {"text": "caused", "start": 1, "end": 2},
                "arguments": [
                    {"entity_id": "E0", "role": "Treatment", "text": "Zolvex"},
                    {"role": "Effect", "text": "mild rash", "start": 3, "end": 5},
                ],
            }
        ],
    },
    "fewfc": {
        "id": "f1",
        "content": "青禾科技收购白鹭食品",
        "events": [
            {
                "type": "收购",
                "mentions": [
                    {"word": "青禾科技", "span": [0, 4], "role": "sub-org"},
                    {"word": "收购", "span": [4, 6], "role": "trigger"},
                ],
            }
        ],
    },
}

BRAT = {
    "a.txt": "Title\nAbc1 (A1) blocks binding of Def2 to Ghi3.\n",
    "a.a1": "T1\tProtein 6 10\tAbc1\nT2\tProtein 12 14\tA1\nT3\tProtein 34 38\tDef2\nT4\tProtein 42 46\tGhi3\n",
    "a.a2": "*\tEquiv T1 T2\nT5\tInhibition 16 22\tblocks\nT6\tBinding 23 30\tbinding\n"
    "E1\tInhibition:T5 Cause:T1 Theme:E2\nE2\tBinding:T6 Theme:T3 Theme2:T4 \nM1\tSpeculation E1\n",
}


def write_lines(path, *values):
    path = Path(path)
    path.write_text("".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values), encoding="utf-8")
    return path


def write_sample(path, format, value):
    return write_lines(path, [value] if format == "chfinann" else value)


def write_folder(folder, files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())
    return folder


def write_pdf(path, *pages, **options):
    """A page is its text, or SCAN for a picture with a stamped page number."""
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    canvas = Canvas(str(path), **options)
    for page in pages:
        canvas.setFont("STSong-Light", 11)
        if page is SCAN:
            canvas.drawImage(ImageReader(Image.new("L", (60, 84), 200)), 0, 0, 595, 842)
        for number, line in enumerate(["1"] if page is SCAN else page.split("\n")):
            canvas.drawString(60, 780 - 20 * number, line)
        canvas.showPage()
    canvas.save()
