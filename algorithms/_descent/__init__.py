"""Line search and gradient descent."""
