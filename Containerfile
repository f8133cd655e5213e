# The image that the CI/CD components run in. git is for the ledger, and curl for deploy commands.
ARG BASE=docker.io/library/python:3.13-slim
FROM ${BASE}

RUN apt-get update \
    && apt-get install --yes --no-install-recommends git curl \
    && rm -rf /var/lib/apt/lists/*
RUN --mount=type=bind,target=/source python3 -m pip install --no-cache-dir /source
CMD ["gatekeeper", "--help"]
