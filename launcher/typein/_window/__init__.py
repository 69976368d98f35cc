"""The Tk window. Every screen is drawn in our own pixels on one canvas."""
