"""All that hibi knows of C#."""
