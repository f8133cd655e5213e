"""Isolated views of a workspace, and the means to judge and land what an agent did in one."""
