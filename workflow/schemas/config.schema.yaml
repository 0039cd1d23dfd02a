$schema: https://json-schema.org/draft/2020-12/schema
description: The settings of wordaxes. Their defaults are in config.yaml.
type: object
additionalProperties: false
required:
  [corpus, parser, vocabulary, counting, weighting, teachers, axes, gradient, pooled, themes, paper,
   bpso, vote, evaluation, pages, adapt]
properties:
  workdir:
    description: The folder for results/ and logs/, where relative paths start. --directory wins.
    <<: &text {type: string, minLength: 1}

  corpus:
    description: What to read.
    type: object
    additionalProperties: false
    required: [format, encoding, on_error, text_fields, newline, duplicates, metadata, shard_tokens, tags]
    properties:
      files:
        description: Files, folders or globs. None means the demo corpus.
        type: array
        items:
          type: [string, object]
          minLength: 1
          additionalProperties: false
          required: [path, encoding]
          properties:
            path: {<<: *text, description: "A file, folder or glob."}
            encoding: {<<: *text, description: "Its files' own, in place of corpus.encoding."}
      source:
        description: Where to get the files. It is shown when they are missing.
        <<: *text
      format:
        description: The files' format. With auto, each file's name and first lines decide.
        enum: [auto, text, csv, jsonl, mediawiki, vertical, conllu]
      encoding:
        description: The encoding of the files that are not Unicode. With auto, each one's is found.
        <<: *text
      on_error:
        description: Whether a broken sentence or record stops the run, or is left out and reported.
        enum: [stop, skip]
      text_fields:
        description: The columns of a CSV, or the fields of JSON Lines, that hold the text.
        type: array
        minItems: 1
        uniqueItems: true
        items: *text
      columns:
        description: What each column of a vertical file holds, if its look doesn't tell.
        type: array
        items: *text
      id_field:
        description: The one that names a document. Without it, one called id serves.
        <<: *text
      unit:
        description: What a document is. It is auto, file, or a unit that the files have.
        <<: *text
      chapter_pattern:
        description: A regular expression for the start of each heading in running text.
        <<: *text
      newline:
        description: Whether a lone line break in raw text is a wrap, or ends a paragraph.
        enum: [space, paragraph]
      duplicates:
        description: Whether exact and near copies of a document are counted.
        enum: [keep, drop]
      other_languages:
        description: Whether documents that are not in the parser's language are counted.
        enum: [keep, drop]
      omit:
        description: Passages to leave out of all counts, such as a footer.
        type: array
        maxItems: 1000
        items:
          type: string
          pattern: '\S'
          title: 'a passage in quotes, such as "[Laughter]"'
      shard_tokens:
        description: The tokens in a shard, which set a job's size and memory.
        type: integer
        minimum: 1
        maximum: 100000000
      metadata:
        description: Further fields for the documents, and how their dates are read.
        type: object
        additionalProperties: false
        required: [encoding]
        properties:
          pattern:
            description: Fields in the names of files and folders, as in "{year}-{speaker}.txt".
            type: array
            items: {<<: *text, title: 'a pattern in quotes, such as "{year}-{speaker}.txt"'}
          table:
            description: CSV files with a row for each document, file, or value of a field.
            type: array
            items: *text
          encoding:
            description: The encoding of the tables that are not Unicode, or auto.
            <<: *text
          encodings:
            description: The same for single tables, by their paths.
            type: object
            propertyNames: *text
            additionalProperties: *text
          date_field:
            description: The field that holds the date. Without it, the usual names serve.
            <<: *text
          date_format:
            description: The spelling of dates that are ambiguous, as in "%d/%m/%Y".
            <<: *text
      subsets:
        description: Named parts of the corpus, each of which gets models of its own.
        type: object
        propertyNames: &name
          <<: *text
          pattern: ^\w[\w.-]*$
          title: a name of letters, digits, dots and hyphens
        additionalProperties:
          type: object
          additionalProperties: false
          minProperties: 1
          properties:
            files:
              description: Patterns for the documents' files, or for folders above them.
              <<: &patterns {type: array, minItems: 1, items: *text}
            ids:
              description: Patterns or ranges for the documents' ids.
              <<: *patterns
            metadata:
              description: For each field, values, patterns or ranges such as 1990..1999.
              type: object
              minProperties: 1
              propertyNames: *text
              additionalProperties: *patterns
      tags:
        description: Word classes by tag pattern. * stands for any characters.
        type: object
        minProperties: 1
        propertyNames: *text
        additionalProperties: &class {enum: [noun, verb, adjective, adverb]}

  parser:
    description: What parses raw text.
    type: object
    additionalProperties: false
    properties:
      name:
        description: The parser. Unless it is set, it is spacy wherever that has a model.
        enum: [spacy, stanza]
      language:
        description: The corpus's language code. The auto benchmarks exist for en alone.
        <<: *text
        pattern: ^[A-Za-z][A-Za-z_-]*$
        title: a language code, such as en or de
      model:
        description: A model's folder, or an installed spaCy model. Without it, one is fetched.
        <<: *text
      quick:
        description: Whether to parse only a sample, and tag the rest by what that teaches.
        type: boolean
      sample_tokens:
        description: The size of that sample.
        type: integer
        minimum: 100
        maximum: 20000000
      shard_characters:
        description: The text in one parsing job. Without it, the corpus's size decides.
        type: integer
        minimum: 1
        maximum: 100000000

  vocabulary:
    description: Which words get a vector, and which can be axes.
    type: object
    additionalProperties: false
    required: [targets, contexts, min_count]
    properties:
      targets:
        description: How many of the most frequent words of each class get a vector.
        type: object
        propertyNames: *class
        additionalProperties: false
        properties:
          noun: &quota {description: The most targets of this class., type: integer, minimum: 0}
          verb: *quota
          adjective: *quota
          adverb: *quota
      contexts:
        description: How many of the most frequent targets are candidates for axes.
        <<: &count {type: integer, minimum: 1, maximum: 999999999}
      min_count:
        description: How often a word must occur to be a target.
        <<: *count
      exclude:
        description: Words that are never counted. A bare lemma is excluded in every class.
        type: array
        items: *text
      include:
        description: Words that are targets however rare. A bare lemma means its commonest class.
        type: array
        items: *text
      phrases:
        description: Terms that count as one word, and are targets however rare. auto finds more.
        type: array
        items:
          <<: *text
          pattern: '[^\W\d_]'
          title: a term with a letter in it
      mend_lemmas:
        description: Whether wrong lemmas are mended. With auto, only those of raw text are.
        enum: [auto, true, false]
      lemmas:
        description: The right lemma or entry for a lemma, an entry, or a form with its class.
        type: object
        propertyNames: *text
        additionalProperties: {<<: *text, pattern: '[^\W\d_]', title: a lemma or an entry}

  counting:
    description: How co-occurrences are counted.
    type: object
    additionalProperties: false
    required: [window, max_arcs, decay]
    properties:
      matrices:
        description: SD counts by distance in tokens, and DD by distance in dependency arcs.
        type: array
        minItems: 1
        uniqueItems: true
        items: {enum: [SD, DD]}
      window:
        description: The greatest distance in tokens that SD counts.
        <<: *count
      max_arcs:
        description: The greatest distance in arcs that DD counts.
        <<: *count
      decay:
        description: A pair at distance d adds exp(-decay × d).
        type: number
        minimum: 0
        maximum: 10

  weighting:
    description: How counts become PPMI.
    type: object
    additionalProperties: false
    required: [smoothing]
    properties:
      smoothing: &smoothing
        description: The power of the context's marginal. Below 1 it favours rare contexts less.
        type: number
        exclusiveMinimum: 0
        maximum: 1

  teachers:
    description: The vectors that a search can imitate, by name. Only those in use are made.
    type: object
    propertyNames: *name
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        file:
          description: A word2vec or GloVe file to use in place of training. It stands alone.
          <<: *text
        architecture:
          description: A kind of word2vec, or svd, which takes only dimensions and window.
          enum: [cbow, skipgram, svd]
        dimensions:
          description: The length of its vectors.
          type: integer
          minimum: 1
          maximum: 10000
        window:
          description: Its window, in target words.
          type: integer
          minimum: 1
          maximum: 10000
        sample:
          description: The share of the text above which a word is thinned out. 0 thins none.
          type: number
          minimum: 0
          exclusiveMaximum: 1
        epochs:
          description: Its passes over the corpus. With auto, a smaller corpus gets more.
          title: a whole number from 1, or auto
          type: [integer, string]
          if: {const: auto}
          else: {<<: *count, title: "a whole number from 1, or auto"}
        seed:
          description: The seed of its random numbers.
          <<: &seed {type: integer, minimum: 0, maximum: 4294967295}
        deterministic:
          description: Train on one thread, so that a whole run repeats exactly.
          type: boolean

  background:
    description: General knowledge of the language. It is auto, false, a model or a vector file.
    title: auto, false, the name of a spaCy model, or a path
    type: [boolean, string]
    minLength: 1

  encoder:
    description: What reads a word's uses, for senses and coding. It is auto, false, a model or a folder.
    title: auto, false, the name of a model at Hugging Face, or a folder
    type: [boolean, string]
    minLength: 1

  axes:
    description: The user's say in the axes of every method.
    type: object
    additionalProperties: false
    properties:
      from:
        description: The folder of an earlier model, on whose axes this corpus is counted.
        <<: *text
      edition:
        description: Raise it to find the themes afresh. Each edition's themes are kept apart.
        <<: *count
      keep:
        description: Targets that are always axes, within the size asked.
        type: array
        items: *text
      drop:
        description: Themes by their whole labels, and words that are never axes or members.
        type: array
        items: *text
      define:
        description: Axes of the user's own, each a label with its members.
        type: object
        propertyNames: &label
          title: a label of up to 80 characters on one line
          type: string
          pattern: '^(?=.*\S)[^\x00-\x1f]{1,80}\Z'
        additionalProperties: {type: array, minItems: 1, items: *text}
      merge:
        description: Themes to join, each a label with the themes that it takes the place of.
        type: object
        propertyNames: *label
        additionalProperties: {type: array, minItems: 2, uniqueItems: true, items: *text}
      rename:
        description: New labels, each for an axis's label or one of its members.
        type: object
        propertyNames: *text
        additionalProperties: *label

  gradient:
    description: Single contexts, chosen and weighted by gradient descent.
    type: object
    additionalProperties: false
    required: [teacher, smoothing, prior, steps]
    properties: &learning
      teacher: &teacher
        description: The name of the teacher to learn from.
        <<: *text
      smoothing: *smoothing
      prior: &prior
        description: What is added to each count and its expectation, which tempers rare pairs.
        type: number
        minimum: 0
        maximum: 1000
      steps:
        description: The batches on which the weights are learned.
        <<: *count

  pooled:
    description: Axes that each pool related words under one name.
    type: object
    additionalProperties: false
    required: [teacher, smoothing, prior, steps, min_similarity]
    properties:
      <<: *learning
      min_similarity:
        description: The cosine that a word needs with its nearest pool to join it.
        type: number
        minimum: -1
        maximum: 1

  themes:
    description: Axes with graded members, whose overlaps are discounted.
    type: object
    additionalProperties: false
    required: [teacher, smoothing, prior, discount]
    properties:
      teacher: *teacher
      smoothing: *smoothing
      prior: *prior
      discount:
        description: How far overlaps are discounted, from 0 for not at all to 0.5 for wholly.
        type: number
        minimum: 0
        maximum: 0.5

  paper:
    description: Whether to run the swarms and the vote, and write the paper's tables.
    type: boolean

  bpso:
    description: The search. There is a job for each matrix, size, objective and seed.
    type: object
    additionalProperties: false
    required:
      [teacher, sizes, objectives, seeds, training_words, particles, iterations, inertia, c1, c2,
       max_velocity]
    properties:
      teacher:
        description: The name of the teacher to imitate.
        <<: *text
      sizes:
        description: How many contexts a job chooses. Each is below vocabulary.contexts.
        <<: &some {type: array, minItems: 1, uniqueItems: true}
        items: *count
      objectives:
        description: OF1 and OF2 are the paper's. OF2n is OF2 without its dependence on scale.
        <<: *some
        items: {enum: [OF1, OF2, OF2n]}
      seeds:
        description: Each seed draws its own training words and swarm.
        <<: *some
        items: *seed
      training_words:
        description: How many words a mask is judged on. Time and memory grow with its square.
        type: integer
        minimum: 3
        maximum: 5000
      particles:
        description: The size of the swarm.
        type: integer
        minimum: 1
        maximum: 10000
      iterations:
        description: The most moves that the swarm makes.
        <<: *count
      inertia:
        description: The share of its velocity that a particle keeps.
        <<: &weight {type: number, minimum: 0, maximum: 1000}
      c1:
        description: The pull of a particle's own best mask.
        <<: *weight
      c2:
        description: The pull of the swarm's best mask.
        <<: *weight
      max_velocity:
        description: The bound on each velocity.
        type: number
        exclusiveMinimum: 0
      patience:
        description: Stop after this many iterations with no better mask.
        <<: *count
      target:
        description: Stop at this fitness. Give a number, or one for each objective by its name.
        type: [number, object]
        propertyNames: {enum: [OF1, OF2, OF2n]}
        additionalProperties: {type: number}

  vote:
    description: The vote among the jobs' masks.
    type: object
    additionalProperties: false
    properties:
      thresholds:
        description: The numbers of votes for which words are listed and scored.
        type: array
        uniqueItems: true
        items: *count

  evaluation:
    description: What the vectors are scored on. It has no say in any choice.
    type: object
    additionalProperties: false
    properties:
      baselines:
        description: Whether to score other axes beside the models. With auto, unless all are themes.
        enum: [auto, true, false]
      benchmarks:
        description: Files of rated word pairs, or auto for the two English sets in gensim.
        if: {const: auto}
        else: {type: array, title: "auto, or a list of entries with a name and a file"}
        items:
          type: object
          title: an entry with a name and a file
          additionalProperties: false
          required: [name, file]
          properties:
            name:
              description: Its name in tables. MEN, RG-65 and SimLex-999 get the paper's figures.
              <<: *text
              pattern: ^[^\t\r\n]*$
              title: a name on one line
            file:
              description: Two words and a rating on each line.
              <<: *text
            pos:
              description: The class of the words that the file leaves untagged.
              <<: *class
            encoding:
              description: The file's text encoding.
              <<: *text
            source:
              description: Where to get the file. It is shown when the file is missing.
              <<: *text

  models:
    description: The models to build, each as <matrix>-<axes>.
    type: array
    uniqueItems: true
    items: *text

  pages:
    description: The files that are made to be mailed, which are the explorers and the studies' pages.
    type: object
    additionalProperties: false
    required: [sentences]
    properties:
      sentences:
        description: Whether they quote the corpus. Turn it off for a corpus that may not be shared.
        type: boolean

  studies:
    description: Named queries, whose tables and plots are results. Each takes its query's arguments.
    type: object
    propertyNames: *name
    additionalProperties:
      type: object
      description: Its other settings are the parameters that its question declares.
      required: [query]
      properties:
        query: {<<: *text, description: What to ask.}
        model: {<<: *text, description: "The model's name. Without it, the first of models."}
        note: {type: string, description: "Your own words on it, which its page shows."}

  adapt:
    description: Fitting vectors to rated pairs, by a scale for each dimension.
    type: object
    additionalProperties: false
    required:
      [test_share, split_seed, methods, runs, evaluations, start_noise, step_noise, tabu, tabu_size,
       population, tournament, crossover, mutation, mutation_noise, folds, sweeps]
    properties:
      vectors:
        description: Vector files, model folders, and the names of this run's teachers and models.
        type: array
        items: *text
      train:
        description: The rated pairs to fit.
        <<: *text
      test:
        description: The rated pairs to judge by. With none, a share of train is held out.
        <<: *text
      pos:
        description: The class of the words that the two files leave untagged.
        <<: *class
      encoding:
        description: The two files' text encoding.
        <<: *text
      source:
        description: Where to get the files. It is shown when one is missing.
        <<: *text
      test_share:
        description: The share of train that is held out, where there is no test file.
        type: number
        exclusiveMinimum: 0
        exclusiveMaximum: 1
      split_seed:
        description: The seed of that split.
        <<: *seed
      spellings:
        description: For a word that the vectors lack, the spelling to look for.
        type: object
        propertyNames: *text
        additionalProperties: *text
      methods:
        description: The methods to compare.
        <<: *some
        items: {enum: [random-search, hill-climbing, tabu-search, genetic-algorithm, gradient]}
      runs:
        description: How often each method runs, with the seeds from 1.
        type: integer
        minimum: 1
        maximum: 1000
      evaluations:
        description: The budget of one run of a search.
        type: integer
        minimum: 1
        maximum: 1000000
      start_noise:
        description: How far from 1 a random draw's scales lie, and so a search's start.
        <<: &noise {type: number, minimum: 0.000001, maximum: 10}
      step_noise:
        description: The most that a move of hill climbing or tabu search changes a scale.
        <<: *noise
      tabu:
        description: Which of the latest moves make their dimension tabu.
        <<: &tabu {enum: [tried, changed, rejected]}
      tabu_size:
        description: How many dimensions are tabu at once.
        <<: *count
      population:
        description: The genetic algorithm's population.
        <<: &members {type: integer, minimum: 1, maximum: 1000}
      tournament:
        description: How many members compete to be a parent.
        <<: *members
      crossover:
        description: The chance that two parents are crossed.
        type: number
        minimum: 0
        maximum: 1
      mutation:
        description: The chance that a child mutates. With none, a budget might never be spent.
        type: number
        minimum: 0.01
        maximum: 1
      mutation_noise:
        description: The most that a mutation changes each scale.
        <<: *noise
      folds:
        description: The folds of the training pairs, for the gradient method and the sweeps.
        type: integer
        minimum: 2
        maximum: 10
      sweeps:
        description: Values to compare by cross-validation. They change no setting.
        type: object
        additionalProperties: false
        required: [repeats]
        properties:
          repeats:
            description: How often the folds are drawn.
            <<: *members
          start_noise:
            description: Values to try in random search.
            <<: &noises {type: array, uniqueItems: true, items: *noise}
          step_noise:
            description: Values to try in hill climbing.
            <<: *noises
          tabu:
            description: Values to try in tabu search.
            type: array
            uniqueItems: true
            items: *tabu
          tabu_size:
            description: Values to try in tabu search.
            type: array
            uniqueItems: true
            items: *count
