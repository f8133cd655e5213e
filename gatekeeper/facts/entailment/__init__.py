"""Compare sentences by what an entailment model made of them. docs/reference/entailment.md gives the ideas."""
