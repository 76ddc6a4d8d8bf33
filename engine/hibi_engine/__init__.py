"""The pure core: text and bytes in, values out. No git, files, processes, clock or environment."""
