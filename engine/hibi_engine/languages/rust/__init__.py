"""All that hibi knows of Rust."""
