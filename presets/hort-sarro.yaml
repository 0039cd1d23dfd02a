# The experiment of Hort and Sarro (2020), which needs no corpus. Its other settings are the
# defaults.
# Put the three files in data/, or change their paths.
adapt:
  vectors: [data/GoogleNews-vectors-negative300.bin.gz]
  train: data/MEN_dataset_lemma_form.dev
  test: data/MEN_dataset_lemma_form.test
  source: >-
    The GoogleNews vectors are at https://code.google.com/archive/p/word2vec/, and MEN is at
    https://staff.fnwi.uva.nl/e.bruni/MEN.
  step_noise: 0.4   # docs/adapting.md says why the default is 0.1
  sweeps:
    start_noise: [0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5]
    step_noise: [0.02, 0.04, 0.06, 0.08, 0.1, 0.12, 0.14, 0.16, 0.18, 0.2, 0.4]
    tabu: [tried, changed, rejected]
    tabu_size: [5, 10, 25, 50, 75, 100, 150]
