- id: proofs-check
  name: check derivations
  description: Fail if a step of the changed notes is refuted or looks like a slip.
  entry: proofs check --hook
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|rmd|tex|ltx|rnw|ipynb)$
  require_serial: true
