pin pause
pause() { sleep 5; }
