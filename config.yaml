# The defaults. Put your changes in a file of your own, and pass it with --configfile.
# docs/settings.md describes every setting. Those that are left open here follow other settings.

workdir: null

corpus:
  files: []            # files, folders or globs; none means the demo corpus
  source: null         # where to get them, which is shown when they are missing
  format: auto         # or text, csv, jsonl, mediawiki, vertical, conllu
  encoding: auto       # or that of the files that are not Unicode, such as cp1251
  on_error: stop       # or skip: leave a broken sentence or record out, and report it
  text_fields: [text]  # of CSV and JSON Lines
  columns: []          # of a vertical file, if their look doesn't tell
  id_field: null       # with none, a field called id serves
  unit: auto           # what a document is: a file, or a speech, turn, chapter or the like
  chapter_pattern: null  # what each chapter's heading starts with
  newline: space       # or paragraph: what a lone line break in raw text is
  metadata:
    pattern: []        # as in "{year}-{speaker}.txt"
    table: []          # CSV or Excel files
    encoding: auto
    encodings: {}      # of single tables, as in {speakers.csv: cp1250}
    date_field: null
    date_format: null
  duplicates: keep     # or drop: leave copies of a document out of all counts
  other_languages: keep  # or drop: leave out the documents that are not in the parser's language
  omit: []             # passages to leave out, as in ["(Applause.)"]
  subsets: {}          # parts to compare, as in {nineties: {metadata: {year: 1990..1999}}}
  shard_tokens: 4000000
  tags: {
    NN*: noun, NP*: noun, NOUN: noun, PROPN: noun, SUBST: noun,
    VB*: verb, VH*: verb, VV*: verb, VD*: verb, VERB: verb,
    JJ*: adjective, ADJ: adjective, AJ*: adjective,
    RB*: adverb, ADV: adverb, AV0: adverb,
    RR: adverb, RRR: adverb, RRT: adverb, RG: adverb, RL: adverb, RT: adverb,
  }

parser:
  # name:              # spacy where that has a model for the language, and otherwise stanza
  # language:          # en, but unless it is named, text in another language stops the run
  model: null          # a folder, or an installed spaCy model; with none, one is fetched
  quick: false         # true parses a sample, and tags the rest by what that teaches
  sample_tokens: 1000000
  shard_characters: null

vocabulary:
  targets: {noun: 20000, verb: 10000, adjective: 10000, adverb: 5000}
  contexts: 5000
  min_count: 5
  exclude: [be-v, have-v, do-v, not-r]
  include: []          # rare words to keep
  phrases: []          # terms to count as one word; auto finds them
  lemmas: {}           # corrections, as in {colour: color, leaves-n: leaf}
  mend_lemmas: auto    # those of raw text; true also mends those that your files give

counting:
  # matrices:          # [SD, DD], or [SD] for a corpus that has no parses
  window: 10
  max_arcs: 3
  decay: 0.1

weighting: {smoothing: 1.0}

teachers:              # each also takes window, sample, epochs, seed and deterministic, or is {file: PATH}
  cbow: {dimensions: 1000}
  skipgram: {architecture: skipgram}
  svd: {architecture: svd}

background: false      # general knowledge of the language, for themes: auto, a model or a vector file
encoder: auto          # reads uses in their sentences, for senses and coding: false, a model or a folder

axes:
  from: null           # an earlier model's folder, to count this corpus on its axes
  edition: 1           # raise it to find the themes afresh
  keep: []             # words that must be axes
  drop: []             # words that must not, and whole themes
  define: {}           # axes of your own, as in {East Asia: [china, japan, korea]}
  merge: {}            # themes to join, as in {War: [army, navy]}
  rename: {}           # labels of your own, as in {insulin: metabolism}

themes: {teacher: svd, smoothing: 0.75, prior: 1, discount: 0.35}
gradient: {teacher: skipgram, smoothing: 0.75, prior: 1, steps: 400}
pooled: {teacher: skipgram, smoothing: 0.75, prior: 1, steps: 200, min_similarity: 0.3}

paper: true            # run the swarms and the vote, and write the paper's tables

bpso:
  teacher: cbow
  sizes: [1000, 500]
  objectives: [OF1, OF2]   # also OF2n
  seeds: [1, 2, 3]
  training_words: 1000
  particles: 10
  iterations: 300
  inertia: 1.0
  c1: 2.0
  c2: 2.0
  max_velocity: 10
  patience: null
  target: null

vote: {}               # thresholds: [4, 5, 6, 7], or none with one matrix

evaluation:
  baselines: auto      # unless all models are themes
  benchmarks: auto     # or a list of {name, file, pos}; auto is gensim's two sets, for English

# models:              # [SD-vote5, DD-vote5], or without the paper, [SD-themes]

studies: {}            # as in {change: {query: contrast, a: {year: 1945..1975}, b: {year: 1976..}}}

pages: {sentences: true}   # false keeps the corpus's text out of the pages that can be mailed

adapt:
  vectors: []          # vector files, model folders, or the names of teachers and models
  train: null          # rated pairs
  test: null           # with none, test_share of train is held out
  pos: null
  encoding: auto
  source: null
  test_share: 0.333
  split_seed: 1
  spellings: {colour: color, grey: gray, harbour: harbor, theatre: theater}
  methods: [random-search, hill-climbing, tabu-search, genetic-algorithm, gradient]
  runs: 100
  evaluations: 10000
  start_noise: 0.05
  step_noise: 0.1
  tabu: tried          # or changed, or rejected
  tabu_size: 150
  population: 50
  tournament: 5
  crossover: 0.6
  mutation: 0.2
  mutation_noise: 0.05
  folds: 5
  sweeps: {repeats: 4, start_noise: [], step_noise: [], tabu: [], tabu_size: []}
