enum Level {
  Low,
  Middle,
  High,
}
