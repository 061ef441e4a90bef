"""Small model-written files in the layouts of project.yml's assets, by the place that each is downloaded to."""

import io
import json
from pathlib import Path
from zipfile import ZipFile

from recipes import chfinann_split

SPLITS = ("train", "dev", "test")
LISTED = {name: (Path(chfinann_split.__file__).parent / f"{name}_ids.txt").read_text().split() for name in SPLITS[:2]}
FRAMENET = 'xmlns="http://framenet.icsi.berkeley.edu"'

FRAME = f"""<frame name="Attack" {FRAMENET}>
<definition>&lt;def-root&gt;An &lt;fen&gt;Assailant&lt;/fen&gt; sets upon someone.
&lt;ex&gt;Wolves &lt;t&gt;attacked&lt;/t&gt;.&lt;/ex&gt;&lt;/def-root&gt;</definition>
<FE name="Assailant" coreType="Core"><definition>&lt;def-root&gt;Who attacks.&lt;/def-root&gt;</definition></FE>
<FE name="Time" coreType="Peripheral"><definition/></FE>
<frameRelation type="Inherits from"><relatedFrame ID="1">Intentionally_affect</relatedFrame></frameRelation>
<frameRelation type="Uses"/>
<lexUnit name="raid.v"><definition>to attack by surprise</definition></lexUnit></frame>"""

SKELETON = """\
{0}    0   0   [WORD]   NNS   (TOP(S(NP*)      -         -   (ARG0*)
{0}    0   1   [WORD]   VBD          (VP*     do     do.01         *
{0}    0   2   [WORD]    RB             *)))   -         -         *

{0}    1   0   [WORD]    UH   (TOP(INTJ*))     -         -
"""
TREEBANK = """\
# newdoc id = reviews-{0}
# sent_id = reviews-{0}-0001
# text = Cooks didn't
1\tCooks\t_
2-3\tdidn't\t_
2\tdid\t_
3\tn't\t_
3.1\tcome\t_

# sent_id = reviews-{0}-0002
1\tOh\t_
2\tdear\t_

"""


def zipped(files):
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def announcements(ids):
    return json.dumps([[id, {"sentences": ["公告"]}] for id in ids])


def finance_lines(*ids):
    return "".join(json.dumps({"id": id, "content": "签约", "events": []}) + "\r\n" for id in ids)


def maven_copy(numbers, key):
    events = [{key: "sank", "start": 2, "end": 3, "event_type": "Destroying"}]
    return json.dumps([{"tokens": ["Ship", str(number), "sank", "."], "events": events} for number in numbers])


def framenet_sentence(id, unit=""):
    return f"""<sentence ID="{id}"><text>Pirates raided it .</text>
<annotationSet status="UNANN"><layer rank="1" name="PENN"><label start="0" end="6" name="nns"/></layer></annotationSet>
<annotationSet status="MANUAL" {unit}>
<layer rank="1" name="FE"><label start="0" end="6" name="Assailant"/><label itype="INI" name="Weapon"/></layer>
<layer rank="2" name="FE"><label start="0" end="6" name="Source"/></layer>
<layer rank="1" name="Target"><label start="8" end="13" name="Target"/></layer></annotationSet></sentence>"""


def full_text(id):
    sentence = framenet_sentence(id, 'frameName="Attack" luName="raid.v"')
    return f"<fullTextAnnotation {FRAMENET}>{sentence}</fullTextAnnotation>"


NOTE = {
    "tokens": ["seal", "on", "pump", "worn", "out"],
    "entities": [
        {"start": 2, "end": 3, "type": "PhysicalObject/GeneratingObject"},
        {"start": 3, "end": 5, "type": "State/UndesirableState/DegradedState"},
        {"start": 0, "end": 1, "type": "PhysicalObject/CoveringObject"},
    ],
    "relations": [
        {"head": 0, "tail": 2, "type": "hasPart"},
        {"head": 1, "tail": 2, "type": "hasParticipant/hasPatient"},
    ],
}
RATING = {"factuality": {"factual": {"confidence": 1.0, "value": -1.2}}}

FILES = {
    "chfinann/Data.zip": zipped(
        {
            "Data/train.json": announcements(["unlisted", *LISTED["train"][:500]]),
            "Data/dev.json": announcements([*LISTED["dev"], *LISTED["train"][500:]]),
            "Data/test.json": announcements(["tested"]),
            "__MACOSX/Data/._test.json": "",
        }
    ),
    "fewfc/train_base.json": finance_lines("a", "b"),
    "fewfc/train_trans.json": finance_lines("c"),
    "fewfc/test_base.json": finance_lines("d"),
    "fewfc/test_trans.json": finance_lines("e"),
    "fewfc/casee_dev.json": finance_lines("a"),
    "fewfc/casee_test.json": finance_lines("e"),
    "maintie/gold_release.json": json.dumps([NOTE] * 1076),
    **{f"maven/copy_{n}.json": maven_copy(range(40 * n, 40 * n + 60), "text") for n in (1, 2)},
    **{f"maven/copy_{n}.json": maven_copy(range(40 * n, 40 * n + 60), "trigger") for n in (3, 4)},
    "propbank_ewt/propbank-release.zip": zipped(
        {f"release/data/google/ewt/reviews/00/{split}.xml.gold_skel": SKELETON.format(split) for split in SPLITS}
    ),
    "propbank_ewt/propbank-frames.zip": zipped(
        {"release/frames/do.xml": '<frameset><roleset id="do.01" name="auxiliary"/></frameset>', "release/a.xml": "<"}
    ),
    **{f"propbank_ewt/en_ewt-ud-{split}.conllu": TREEBANK.format(split) for split in SPLITS},
    "propbank_ewt/factuality.zip": zipped(
        {"factuality.json": json.dumps({"data": {"ewt-dev-1": {"ewt-dev-1-semantics-pred-2": RATING}}})}
    ),
    "propbank_ewt/ud_ids.json": json.dumps({"ewt-dev-1": {"sentence_id": "reviews-dev-0001"}}),
    "qanom/qanom_dataset.zip": zipped({f"annot.{split}.csv": f"qasrl_id\n{split}\n" for split in SPLITS}),
    "framenet/framenet_v17.zip": zipped(
        {
            "framenet_v17/frame/Attack.xml": FRAME,
            "framenet_v17/fulltext/ANC__Letter.xml": full_text(1),
            "framenet_v17/fulltext/PropBank__News.xml": full_text(2),
            "framenet_v17/fulltext/KBEval__MIT.xml": full_text(3),
            "framenet_v17/lu/lu1.xml": f"""<lexUnit name="raid.v" frame="Attack" {FRAMENET}><subCorpus>
                {framenet_sentence(3)}{framenet_sentence(4)}<sentence ID="5"><text>No label</text></sentence>
                </subCorpus></lexUnit>""",
        }
    ),
    **{f"muc4/{split}.json": "{}" for split in SPLITS},
}
