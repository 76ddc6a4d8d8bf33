pin pause
pause() { sleep "$1"; }
