"""The addresses of this site: which it gives out, and which it answers to."""
