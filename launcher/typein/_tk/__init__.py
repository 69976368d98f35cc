"""The driver for Tk. No other package imports tkinter."""
