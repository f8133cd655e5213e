"""Finding secrets in text and in settings, so that no stored file holds one."""
