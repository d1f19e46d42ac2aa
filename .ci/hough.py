"""Finds a photo's circles with OpenCV, for .ci/bench.py. Prints their count and the time in ms."""

import sys
import time

import cv2

start = time.perf_counter()
photo = cv2.imread(sys.argv[1])
if photo is None:
    sys.exit(f"OpenCV cannot read {sys.argv[1]}")
grey = cv2.medianBlur(cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY), 5)
# The radii are those of a 16 in board's holes, when it fills from a half to all of the frame.
side = min(grey.shape)
circles = cv2.HoughCircles(
    grey,
    cv2.HOUGH_GRADIENT,
    dp=1,
    minDist=side / 40,
    param1=60,
    param2=25,
    minRadius=side // 160,
    maxRadius=side // 55,
)
print(0 if circles is None else circles.shape[1], 1000 * (time.perf_counter() - start))
