"""What the user wrote in gatekeeper.yml, parsed once and strictly."""
