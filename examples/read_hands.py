"""Read a picture and follow a video: python read_hands.py PICTURE VIDEO"""

import sys

import cv2

import handmorra

with handmorra.HandReader("well") as reader:
    print(reader.read(sys.argv[1]))
    video = cv2.VideoCapture(sys.argv[2])
    while (frame := video.read()[1]) is not None:
        t = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
        print(f"{t:.2f} s", [hand.gesture for hand in reader.track(frame, t)])
