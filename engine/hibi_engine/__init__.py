"""The pure core: text and bytes in, values out. No git, files, processes, clock or environment.

`prose` and `code` pin a side and find it again, on `formats` and `languages`. `standing` is the rule for
which event is in force, and `policy` says what gates. `facts` judges documents against the `index` of code.
"""
