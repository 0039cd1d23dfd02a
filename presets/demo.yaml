# The whole method in a few minutes, on the Wikipedia excerpt that comes with gensim.
workdir: demo

corpus: {files: []}

# Half a million tokens need a smaller teacher, and more passes over them.
teachers:
  skipgram: {dimensions: 100, epochs: 20, deterministic: true}

bpso: {teacher: skipgram, training_words: 500, iterations: 60}
