"""Compare sentences by what an entailment model made of them. docs/entailment.md gives the ideas."""
