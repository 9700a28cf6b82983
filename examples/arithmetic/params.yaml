# What every round shares. run.py writes the sources, and changes a few settings for each round.

# Sums look like phone numbers, page furniture and copies of each other, so they are left alone.
ingest: {min_chars: 1, text: {verbatim: true}}
clean: {rules: {}}
scrub: {email: false, phone: false, ssn: false, card: false, iban: false, ip: false}
dedup: {enabled: false}
holdout: {split: tail, fraction: 0.004}

tokenizer: {kind: characters}
model: {shape: modern, layers: 2, width: 64, heads: 4, kv_heads: 4, hidden: 128, context: 64}
# `auto` would regularise the shorter text more, and the rounds should differ only in their text.
train: {steps: 600, batch_size: 16, learning_rate: 0.02, weight_decay: 0.02, dropout: 0, device: cpu}
seeds: [1, 2, 3, 4]
init_from: {round: null}
sample: {prompts: ['[500+500]'], tokens: 40}

exam:
  file: ../exam.jsonl
  stop: '\n\n'
  pattern: ' (\d+)$'
  tokens: 45
  attempts: 1
  temperature: 0
  checker: null
