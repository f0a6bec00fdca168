# Never ends: sleeps for ever, using no CPU time, so only a wall-clock limit stops it.
import time

while True:
    time.sleep(60)
