pin Level.High
enum Level {
  Low,
  High,
}
