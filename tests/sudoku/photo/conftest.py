import cv2
import pytest


@pytest.fixture(autouse=True)
def frugal(plain):
    """These searches are small, and OpenCV's threads would only compete with the other tests."""
    cv2.setNumThreads(1)
