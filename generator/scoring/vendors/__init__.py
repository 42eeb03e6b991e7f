"""Extraction services' raw responses: their envelopes, and their names for our fields."""
