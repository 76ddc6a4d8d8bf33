pin BOX
BOX = Box("""\
+é+
| |
""")
