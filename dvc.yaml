# Each stage depends on a snapshot in data/scan/ that holds its params, a hash of its code and,
# for ingest, its files. So only scan lists params.yaml. `push: false` marks what never leaves
# this machine: text that is not yet scrubbed, and file names.
stages:
  scan:
    cmd: python -m stages.scan
    always_changed: true
    params:
      - params.yaml:
    outs:
      - data/scan: {push: false}

  ingest:
    foreach: ${sources}
    do:
      cmd: python -m stages.ingest ${key}
      deps:
        - data/scan/ingest-${key}.json
      outs:
        - data/ingest/${key}: {push: false}
        - data/files/${key}: {push: false}

  clean:
    foreach: ${sources}
    do:
      cmd: python -m stages.clean ${key}
      deps:
        - data/scan/clean-${key}.json
        - data/ingest/${key}
      outs:
        - data/clean/${key}: {push: false}
        - data/ledger/clean/${key}

  scrub:
    foreach: ${sources}
    do:
      cmd: python -m stages.scrub ${key}
      deps:
        - data/scan/scrub.json
        - data/ingest/${key}
        - data/clean/${key}
      outs:
        - data/scrub/${key}
        - data/ledger/scrub/${key}

  holdout:
    cmd: python -m stages.holdout
    deps: [data/scan/holdout.json, data/ingest, data/ledger/clean, data/scrub]
    outs:
      - data/holdout: {persist: true}
      - seal.json: {persist: true, cache: false}

  dedup:
    cmd: python -m stages.dedup
    deps:
      - data/scan/dedup.json
      - data/scrub
      - data/holdout
      - data/files
      - data/ledger/clean
      - data/ledger/scrub
    outs: [data/corpus, data/ledger/dedup]
    metrics:
      - metrics/corpus.json: {cache: false}

  base:
    cmd: python -m stages.base
    deps: [data/scan/base.json, data/holdout]
    outs: [models/base]

  tokenizer:
    cmd: python -m stages.tokenizer
    deps: [data/scan/tokenizer.json, data/corpus, data/holdout, models/base]
    outs: [models/tokenizer]

  encode:
    cmd: python -m stages.encode
    deps: [data/scan/encode.json, data/corpus, data/holdout, models/tokenizer]
    outs: [data/tokens, data/ledger/encode]

  train:
    foreach: ${seeds}
    do:
      cmd: python -m stages.train ${item}
      deps: [data/scan/train.json, data/tokens, models/base]
      outs:
        - models/seed-${item}

  eval:
    foreach: ${seeds}
    do:
      cmd: python -m stages.eval ${item}
      deps:
        - data/scan/eval.json
        - data/holdout
        - data/tokens
        - models/tokenizer
        - models/seed-${item}
      outs:
        - data/eval/seed-${item}

  exam:
    cmd: python -m stages.exam
    # A list of deps cannot name each seed's model, but data/eval changes whenever one does.
    deps: [data/scan/exam.json, data/eval, data/corpus, models/base, models/tokenizer]
    outs:
      - data/exam/marks.json
      - data/exam/attempts.jsonl: {push: false}

  summary:
    cmd: python -m stages.summary
    deps: [data/scan/summary.json, data/eval, data/exam/marks.json, data/holdout, data/tokens]
    metrics:
      - metrics/eval.json: {cache: false}
      - metrics/train.json: {cache: false}
    plots:
      - metrics/curves.csv: {cache: false}

  trace:
    cmd: python -m stages.trace
    deps: [data/scan/trace.json, data/eval, data/corpus, data/holdout]
    outs: [data/trace.json]
    metrics:
      - metrics/writing.json: {cache: false}

  report:
    cmd: python -m stages.report
    deps:
      - data/scan/report.json
      - data/files
      - data/ingest
      - data/scrub
      - data/ledger/clean
      - data/ledger/scrub
      - data/ledger/dedup
      - data/eval
      - data/exam/attempts.jsonl
      - data/trace.json
      - metrics/corpus.json
      - metrics/eval.json
      - metrics/train.json
      - metrics/writing.json
    outs:
      - metrics/report.html: {push: false}

plots:
  - metrics/curves.csv:
      title: Loss, averaged over the seeds
      x: step
      y: [training, validation]
      y_label: bits per byte
