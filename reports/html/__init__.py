"""This folder fills in the pages' templates, and holds those that all pages share."""
