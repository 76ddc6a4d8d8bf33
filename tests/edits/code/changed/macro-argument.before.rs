pin pause
fn pause() {
    assert!(n < 5);
}
