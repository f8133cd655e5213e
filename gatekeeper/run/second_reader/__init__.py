"""Running the entailment model. Nothing else needs it: a verdict rests on the scores in the evidence."""
