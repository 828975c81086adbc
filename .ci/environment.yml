# The linters, and the libraries that snakeq's files and examples are checked against.
channels:
  - conda-forge
dependencies:
  - golangci-lint=2.12
  - gymnasium=1.2
  - httpx=0.28
  - moviepy=2.2
  - mypy=1.20
  - onnxruntime=1.24
  - pytest=9
  - python=3.12
  - pytorch-cpu=2.13
  - ruff=0.16
  - safetensors=0.8
  - stable-baselines3=2.7
  - temporalio-cli=1.7
