"""The record of what was asked and answered, and the evidence folder that holds it."""
