pin pause
fn pause() {
    wait()
}
