fn pause() {
    wait();
}
