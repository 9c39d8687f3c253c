"""From a table to the HTML that one seat sees."""
