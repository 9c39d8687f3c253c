"""The web server around Django and the live application."""
