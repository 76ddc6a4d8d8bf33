pause() { sleep $1; }
