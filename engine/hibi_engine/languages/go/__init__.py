"""All that hibi knows of Go."""
