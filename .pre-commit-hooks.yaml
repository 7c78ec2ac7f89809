- id: verify
  name: verify the claims
  description: Check every claim, and the words of the lessons that the claims are tied to.
  entry: verify check --cache ~/.cache/lessonproof
  language: python
  # An edit to any lesson, game or lemma can break a claim in a file that did not change.
  pass_filenames: false
  always_run: true
