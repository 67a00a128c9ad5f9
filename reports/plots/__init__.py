"""This folder has the plots that all reports share."""
