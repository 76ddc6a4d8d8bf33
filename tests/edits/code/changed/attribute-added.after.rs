#[cfg(unix)]
fn pause() {
    wait();
}
