"""Certificates, the ledger that holds them, and whether they still stand."""
