"""The lab: a page on this machine for trying a model and looking inside it."""
