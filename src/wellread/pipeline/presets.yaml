# What `wellread init --preset NAME` changes in params.yaml.
default:
tiny:
  tokenizer: {vocab_size: 512}
  model: {layers: 1, width: 64, context: 32}
  train: {steps: 150, batch_size: 32}
characters:
  tokenizer: {kind: characters}
  model: {layers: 4, heads: 4, kv_heads: 4, hidden: 336}
  train: {steps: 1200, batch_size: 32}
gpu:
  model: {layers: 6, width: 384, heads: 6, kv_heads: 6, hidden: 1024, context: 256}
  train: {steps: 3000, batch_size: 32}
gpu-large:
  tokenizer: {vocab_size: 8192}
  model: {layers: 8, width: 512, heads: 8, hidden: 1408, context: 512}
  train: {steps: 24000, batch_size: 32}

# Published models: their shapes, batches and steps.
baracter:
  model: {shape: classic, layers: 6, width: 384, heads: 6, context: 256, tied: true}
  train: {steps: 3000, batch_size: 32}
anne:
  tokenizer: {kind: characters}
  model: {shape: classic, layers: 4, heads: 4, tied: true}
  train: {steps: 6000, batch_size: 64}
shakespeare-classic:
  tokenizer: {kind: characters}
  model: {shape: classic, layers: 6, width: 384, heads: 6, context: 256, tied: true}
  train: {steps: 5000, batch_size: 64}
shakespeare-modern:
  tokenizer: {kind: characters}
  model: {layers: 6, width: 384, heads: 6, kv_heads: 2, hidden: 1024, context: 256}
  train: {steps: 1000, batch_size: 64}
