"""The pages for people who use no terminal. Their templates, styles and scripts are in `site/`."""
