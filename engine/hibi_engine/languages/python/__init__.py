"""All that hibi knows of Python."""
