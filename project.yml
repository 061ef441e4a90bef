title: spacy-eventx
description: >-
  Trains the event extractors. `spacy project run train` uses a small model-written demo corpus. To change a variable,
  name the directory: `spacy project run train . --vars.corpus chfinann --vars.folder ../data`.

vars:
  component: iatrf_decoder  # or ter_mcee_extractor, mcted_detector
  corpus: demo  # or a name in recipes/corpora.py
  folder: assets  # has the corpus's train, dev and test files, or a subfolder of its name that has them
  gpu_id: -1
  configs: configs  # or configs/transformer
  seed: 0
  effort: 1.0  # times the usual number of steps
  split: test  # what `evaluate` and `report` score; dev, if the test file has no labels
  bundled: zh_equity_iatrf  # the model that `bundle` replaces
  version: "0.1.0"

directories: [assets, configs, corpus, metrics, packages, training]

# The `fetch` command downloads a corpus's files. Each address names a commit, or has a checksum, except ChFinAnn's.
assets:
  - dest: assets/chfinann/Data.zip
    url: https://github.com/shun-zheng/Doc2EDAG/raw/master/Data.zip
    description: ChFinAnn (Zheng et al. 2019, MIT)
    extra: true
  - dest: assets/fewfc/train_base.json
    url: https://raw.githubusercontent.com/TimeBurningFish/FewFC/7fb24fdac6ab785ea78ec69cfc352fc47ae1f828/rearranged/train_base.json
    description: FewFC (CC BY-SA 4.0), in four files
    extra: true
  - dest: assets/fewfc/train_trans.json
    url: https://raw.githubusercontent.com/TimeBurningFish/FewFC/7fb24fdac6ab785ea78ec69cfc352fc47ae1f828/rearranged/train_trans.json
    extra: true
  - dest: assets/fewfc/test_base.json
    url: https://raw.githubusercontent.com/TimeBurningFish/FewFC/7fb24fdac6ab785ea78ec69cfc352fc47ae1f828/rearranged/test_base.json
    extra: true
  - dest: assets/fewfc/test_trans.json
    url: https://raw.githubusercontent.com/TimeBurningFish/FewFC/7fb24fdac6ab785ea78ec69cfc352fc47ae1f828/rearranged/test_trans.json
    extra: true
  - dest: assets/fewfc/casee_dev.json
    url: https://raw.githubusercontent.com/JiaweiSheng/CasEE/d9543357f73ea2aa34be9bf88e107b75d78c50e7/datasets/FewFC/data/dev.json
    description: CasEE's split of FewFC, of which only the ids are read
    extra: true
  - dest: assets/fewfc/casee_test.json
    url: https://raw.githubusercontent.com/JiaweiSheng/CasEE/d9543357f73ea2aa34be9bf88e107b75d78c50e7/datasets/FewFC/data/test.json
    extra: true
  - dest: assets/maintie/gold_release.json
    url: https://raw.githubusercontent.com/nlp-tlp/maintie/926b6597aab79bdf70de24089dd3d51a95bf7159/data/gold_release.json
    description: MaintIE (MIT)
    extra: true
  - dest: assets/maven/copy_1.json
    url: https://raw.githubusercontent.com/rickltt/event_detection/fb68a21c556824b7c5f060d3bb11983c5f575131/data/maven/dev.json
    description: Sentences of MAVEN (Wang et al. 2020), from two versions of a copy
    extra: true
  - dest: assets/maven/copy_2.json
    url: https://raw.githubusercontent.com/rickltt/event_detection/fb68a21c556824b7c5f060d3bb11983c5f575131/data/maven/test.json
    extra: true
  - dest: assets/maven/copy_3.json
    url: https://raw.githubusercontent.com/rickltt/event_detection/f30cea3184fb4ec3646c54219a2623ecda59f6a4/data/maven/dev.json
    extra: true
  - dest: assets/maven/copy_4.json
    url: https://raw.githubusercontent.com/rickltt/event_detection/f30cea3184fb4ec3646c54219a2623ecda59f6a4/data/maven/test.json
    extra: true
  - dest: assets/propbank_ewt/propbank-release.zip
    url: https://codeload.github.com/propbank/propbank-release/zip/64af823057ba94204e0e588146a1baacfacd9abc
    description: PropBank's labels, without words (CC BY-SA 4.0)
    extra: true
  - dest: assets/propbank_ewt/propbank-frames.zip
    url: https://codeload.github.com/propbank/propbank-frames/zip/7280a04806b6ca3955ec82e28c4df96b6da76aef
    description: PropBank's frame files, version 3.4 (CC BY-SA 4.0)
    extra: true
  - dest: assets/propbank_ewt/en_ewt-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/010b2849e14787cb7bf16721a288e8620a37351b/en_ewt-ud-train.conllu
    description: UD English-EWT (CC BY-SA 4.0), for the words and the split
    extra: true
  - dest: assets/propbank_ewt/en_ewt-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/010b2849e14787cb7bf16721a288e8620a37351b/en_ewt-ud-dev.conllu
    extra: true
  - dest: assets/propbank_ewt/en_ewt-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/010b2849e14787cb7bf16721a288e8620a37351b/en_ewt-ud-test.conllu
    extra: true
  - dest: assets/propbank_ewt/factuality.zip
    url: https://raw.githubusercontent.com/decompositional-semantics-initiative/decomp/7102373ffff0200fa0adbe129bff2e3e6bbc73a8/decomp/data/2.0/normalized/sentence/annotations/factuality.zip
    description: The factuality ratings of Universal Decompositional Semantics (CC BY-SA 4.0)
    extra: true
  - dest: assets/propbank_ewt/ud_ids.json
    url: https://raw.githubusercontent.com/decompositional-semantics-initiative/decomp/7102373ffff0200fa0adbe129bff2e3e6bbc73a8/decomp/data/ud_ids.json
    sha256: 82c8e81a9349e48cc92f8142bdf50c1fedab23ac8aaf5f0f1eadcb39385357e7
    extra: true
  - dest: assets/qanom/qanom_dataset.zip
    url: https://raw.githubusercontent.com/kleinay/QANom/2bce70e8a39b40157ba97f38e1a8ae7619b30162/qanom_dataset.zip
    sha256: 165c699ba0f8f9e4d093f7b879836e2a169f4fdf8d309fbeafc4f2d03e515cf5
    description: QANom (MIT)
    extra: true
  - dest: assets/framenet/framenet_v17.zip
    url: https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/framenet_v17.zip
    sha256: 22f6aad6fb799ba4dbed0440714e1118442ad7d7345351de37428581284f471c
    description: FrameNet 1.7 (ICSI, Berkeley, CC BY 3.0), as NLTK ships it
    extra: true
  - dest: assets/muc4/train.json
    url: https://raw.githubusercontent.com/xinyadu/gtt/9ff792083f1329695c67ceb9993a6f80873d62b4/data/muc/processed/train.json
    sha256: c93909c8a9868f5e01262f45479b63305bfb43df625404b3c7c4f9264382e248
    description: MUC-4 as processed for GTT (MIT)
    extra: true
  - dest: assets/muc4/dev.json
    url: https://raw.githubusercontent.com/xinyadu/gtt/9ff792083f1329695c67ceb9993a6f80873d62b4/data/muc/processed/dev.json
    sha256: 08dcfe77110b8b26a677db515b01c162b3fa2715c4577c24b1def5074c7d4fb4
    extra: true
  - dest: assets/muc4/test.json
    url: https://raw.githubusercontent.com/xinyadu/gtt/9ff792083f1329695c67ceb9993a6f80873d62b4/data/muc/processed/test.json
    sha256: a790053007060386f2f3e9d34c1172ca1a18aefb6dce3c0fee2d7e1ba7dca495
    extra: true

workflows:
  train: [convert, configure, fit, evaluate]
  reproduce: [convert, configure, fit, report, ablate, label-rates]
  general: [general-convert, general-fit, general-report]
  rebuild: [fetch, convert, configure, fit, bundle]
  general-rebuild: [fetch, general-convert, general-fit, bundle]

commands:
  - name: fetch
    help: Download the corpus into assets, check it, and build its train, dev and test files
    script:
      - python -m recipes.fetching ${vars.corpus}
    no_skip: true

  - name: convert
    help: Convert the corpus, add its extra training documents, and parse it once if the component needs that
    script:
      # Double quotes are the ones that also hold a path together on Windows. The recipe drops them there.
      - python -m recipes.prepare ${vars.corpus} "${vars.folder}" ${vars.component} corpus/${vars.corpus}/${vars.component}
    deps: ["${vars.folder}", recipes/corpora.py]
    outputs: ["corpus/${vars.corpus}/${vars.component}"]

  - name: configure
    help: Fit the component's config to the corpus's language and size
    script:
      - python -m recipes.configure ${vars.configs}/${vars.component}.cfg ${vars.corpus} corpus/${vars.corpus}/${vars.component} training/config.cfg --effort ${vars.effort}
    deps: ["${vars.configs}/${vars.component}.cfg", "corpus/${vars.corpus}/${vars.component}"]
    outputs: [training/config.cfg]

  - name: fit
    help: Train, then set the thresholds and calibrate the scores on dev
    script:
      - python -m spacy train training/config.cfg --output training/${vars.corpus}/${vars.component} --system.seed ${vars.seed} --gpu-id ${vars.gpu_id}
      - python -m spacy_eventx tune training/${vars.corpus}/${vars.component}/model-best corpus/${vars.corpus}/${vars.component}/dev.jsonl --gpu-id ${vars.gpu_id}
    deps: [training/config.cfg, "corpus/${vars.corpus}/${vars.component}"]
    outputs: ["training/${vars.corpus}/${vars.component}/model-best"]

  - name: evaluate
    help: Score the trained pipeline on held-out documents, from raw text
    script:
      - python -m spacy_eventx extract training/${vars.corpus}/${vars.component}/model-best corpus/${vars.corpus}/${vars.component}/${vars.split}.jsonl --output metrics/${vars.corpus}_${vars.component}.jsonl --gpu-id ${vars.gpu_id}
      - python -m spacy_eventx score corpus/${vars.corpus}/${vars.component}/${vars.split}.jsonl metrics/${vars.corpus}_${vars.component}.jsonl
    deps: ["training/${vars.corpus}/${vars.component}/model-best", "corpus/${vars.corpus}/${vars.component}"]
    outputs: ["metrics/${vars.corpus}_${vars.component}.jsonl"]

  - name: report
    help: Print the trained pipeline's tables
    script:
      - python -m benchmarks.report ${vars.corpus} ${vars.component} corpus/${vars.corpus}/${vars.component} training/${vars.corpus}/${vars.component}/model-best --split ${vars.split}
    deps: ["training/${vars.corpus}/${vars.component}/model-best", "corpus/${vars.corpus}/${vars.component}"]
    no_skip: true

  - name: ablate
    help: Train briefly without each of the component's ideas, and print dev F1
    script:
      - python -m benchmarks.ablations ${vars.corpus} ${vars.component} corpus/${vars.corpus}/${vars.component} --gpu-id ${vars.gpu_id}
    deps: ["corpus/${vars.corpus}/${vars.component}"]
    no_skip: true

  - name: label-rates
    help: Train on parts of the corpus, and print dev F1
    script:
      - python -m benchmarks.ablations.label_rates ${vars.corpus} ${vars.component} corpus/${vars.corpus}/${vars.component} --gpu-id ${vars.gpu_id}
    deps: ["corpus/${vars.corpus}/${vars.component}"]
    no_skip: true

  - name: general-convert
    help: Read and parse the corpora of en_general_mcted, which are subfolders of the folder
    script:
      - python -m recipes.general.prepare "${vars.folder}" corpus/general --seed ${vars.seed}
    deps: ["${vars.folder}", recipes/general]
    outputs: [corpus/general]

  - name: general-fit
    help: Train en_general_mcted on all of them at once, then set its thresholds and calibrate its scores on dev
    script:
      - python -m recipes.general.train corpus/general training/general/mcted_detector/model-best --effort ${vars.effort} --seed ${vars.seed} --gpu-id ${vars.gpu_id}
      - python -m spacy_eventx tune training/general/mcted_detector/model-best corpus/general/maven_dev.jsonl --gpu-id ${vars.gpu_id}
    deps: [corpus/general]
    outputs: [training/general/mcted_detector/model-best]

  - name: general-report
    help: Print that pipeline's scores for triggers, arguments and status
    script:
      - python -m benchmarks.triggers.general corpus/general --pipeline training/general/mcted_detector/model-best --split ${vars.split}
    deps: [training/general/mcted_detector/model-best, corpus/general]
    no_skip: true

  - name: package
    help: Make a wheel of the trained pipeline
    script:
      - python -m spacy package training/${vars.corpus}/${vars.component}/model-best packages --name ${vars.corpus}_${vars.component} --version ${vars.version} --build wheel --force
    deps: ["training/${vars.corpus}/${vars.component}/model-best"]

  - name: bundle
    help: Put the trained weights into this package
    script:
      - python -m recipes.bundle training/${vars.corpus}/${vars.component}/model-best ${vars.bundled}
    deps: ["training/${vars.corpus}/${vars.component}/model-best"]
