# Fetching spaCy's model, and parsing with it, under --sdm conda.
channels: [conda-forge]
dependencies:
  - python =3.11
  - py-rattler >=0.26
  - pyarrow >=20
  - spacy =3.8
  - xopen >=2.1
