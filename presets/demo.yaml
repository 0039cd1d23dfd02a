# Themes and pooled axes in a few minutes, on the Wikipedia excerpt that comes with gensim.
workdir: demo

corpus: {files: []}
models: [SD-themes300, SD-pooled300]

# Half a million tokens need a smaller teacher, and more passes over them.
teachers:
  skipgram: {dimensions: 100, epochs: auto, deterministic: true}

# `--config paper=true` adds the paper's method, with these smaller swarms.
paper: false
bpso: {teacher: skipgram, training_words: 500, iterations: 60}
