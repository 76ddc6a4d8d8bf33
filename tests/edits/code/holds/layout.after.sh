pause() {
  # Waits.
  sleep 5
}
