"""Everything that speaks to GitLab, or runs only in its pipelines."""
