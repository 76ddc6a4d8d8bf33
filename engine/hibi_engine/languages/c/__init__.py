"""All that hibi knows of C and C++."""
