"""The ways in over HTTP: pages, the REST API and the live endpoints."""
