fn pause() {}
