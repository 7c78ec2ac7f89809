"""What a lesson should say instead, when a claim that reads it is false.

candidates   other values to try in place of one
variants     the claim, and its lemmas, with one of them put in
search       screens the candidates, and has those that pass checked again
spelling     a confirmed value in the lesson's own manner
culprits     places the edits, and decides between them
"""
