"""The names of the usual encoders, and of an encoder's files."""

ENGLISH, MULTILINGUAL = "google-bert/bert-base-uncased", "google-bert/bert-base-multilingual-cased"
# As it is fetched.
CONFIG, WEIGHTS, TOKENISER = "config.json", "model.safetensors", "tokenizer.json"
WORD_PIECES, TOKENISER_CONFIG, CARD = "vocab.txt", "tokenizer_config.json", "README.md"
# Once it is converted.
NETWORK, MARKS, LICENCE = "network.onnx", "marks.json", "licence.txt"
