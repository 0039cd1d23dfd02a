# Fetching Stanza's models, and parsing with them, under --sdm conda.
channels: [conda-forge]
dependencies:
  - python =3.11
  - filelock >=3.30
  - msgspec >=0.19
  - numba >=0.61,<0.69
  - pyarrow >=20
  - stanza >=1.11,<2
  - xopen >=2.1
