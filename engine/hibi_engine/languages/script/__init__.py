"""All that hibi knows of TypeScript, TSX and JavaScript."""
