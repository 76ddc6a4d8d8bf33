"""All that hibi knows of Java."""
