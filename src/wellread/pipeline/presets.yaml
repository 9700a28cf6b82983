# What `wellread init --preset NAME` changes in params.yaml.
default:
tiny:
  tokenizer: {vocab_size: 512}
  model: {layers: 1, width: 64, heads: 2, context: 32}
  train: {steps: 150}
gpu:
  model: {layers: 6, width: 384, heads: 6, context: 256}
  train: {steps: 3000, batch_size: 32}
gpu-large:
  tokenizer: {vocab_size: 8192}
  model: {layers: 8, width: 512, heads: 8, context: 512}
  train: {steps: 24000, batch_size: 32}
