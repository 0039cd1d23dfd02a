# The run that learned_axes.py reads. docs/results.md says what the files are.
corpus: {files: [wikipedia]}
teachers: {cbow: {deterministic: true}, skipgram: {deterministic: true}}
evaluation:
  benchmarks:
    - {name: MEN test, file: MEN_dataset_lemma_form.test}
    - {name: RG-65, file: RG-65.txt, pos: noun}
    - {name: SimLex-999, file: SimLex-999.txt}
    - {name: WordSim-353, file: wordsim353.tsv}
models: [
  SD-full,
  SD-pooled300, SD-pooled300-seed2, SD-pooled300-seed3,
  SD-gradient500, SD-gradient500-seed2, SD-gradient500-seed3,
  SD-pooled100, SD-pooled200, SD-pooled500, SD-pooled1000,
  SD-gradient100, SD-gradient200, SD-gradient300, SD-gradient1000,
  DD-pooled300, DD-gradient500,
  SD-themes300, SD-themes100, SD-themes200, SD-themes500, SD-themes1000, DD-themes300,
]
