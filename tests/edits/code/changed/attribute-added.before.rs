«fn pause() {
    wait();
}»
