- id: proofs-check
  name: check derivations
  description: Fail unless every step of the changed notes is proved.
  entry: proofs check
  language: python
  files: \.(md|qmd|Rmd|tex|ipynb)$
  require_serial: true
