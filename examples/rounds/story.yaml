# Each round: its note, and what it sets in params.yaml. Paths are within the data folder.
# `train.steps` is a multiple of --steps. A null removes a source.
baseline:
  note: Thirteen articles as they came
  sources.own: {path: papers/elife, include: ['elife05[45]*']}
  ingest.pdf.columns: false
  clean.rules:
    furniture: true
    gutenberg: true
    references: false
    urls: false
    picture-names: false
    slide-labels: false
    panel-labels: false
  holdout.sources: [own]
  holdout.fraction: 0.12
  train.steps: 1

no-references:
  note: Reference lists and addresses removed
  clean.rules.references: true
  clean.rules.urls: true

more-text:
  note: Readings, slides and a textbook added
  sources.readings: {path: papers/elife, include: ['elife06*']}
  sources.pdfs: {path: papers, include: ['two-column-pdf/*.pdf', 'jose-pdf/*.pdf']}
  sources.slides: {path: slides}
  sources.textbook: {path: science, include: ['thomson-*']}

tidier:
  note: Slide leftovers removed, columns fixed
  ingest.pdf.columns: true
  clean.rules.picture-names: true
  clean.rules.slide-labels: true
  clean.rules.panel-labels: true

two-essays:
  note: A small addition
  sources.essays: {path: papers/docx}

wikipedia:
  note: Wikipedia added
  sources.wikipedia: {path: wiki, include: ['enwiki-00*']}
  train.steps: 4

fine-tuned:
  note: That model, tuned on the text before it
  sources.wikipedia: null
  init_from.round: wikipedia
  train.steps: 0.67
