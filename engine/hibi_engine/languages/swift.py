"""Swift. Its grammar descends from Kotlin's, and has the same shapes."""

from .kotlin import KOTLIN

SWIFT = KOTLIN._replace(name="swift")
