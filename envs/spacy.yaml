# Fetching spaCy's models, parsing with them and reading their vectors, under --sdm conda.
channels: [conda-forge]
dependencies:
  - python =3.11
  # spaCy imports it, and its package here doesn't ask for it.
  - click
  - filelock >=3.30
  - py-rattler >=0.30
  - msgspec >=0.19
  - platformdirs >=4.6
  - numba >=0.61,<0.69
  - pyarrow >=20
  - spacy >=3.8,<3.9
  - tenacity >=8
  - tqdm >=4.66
  - xopen >=2.1
  - pip
  - pip:
      - simplemma >=2,<3
