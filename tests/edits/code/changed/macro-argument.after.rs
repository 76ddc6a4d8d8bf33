fn pause() {
    assert!(n <= 5);
}
