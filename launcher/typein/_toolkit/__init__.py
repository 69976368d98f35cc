"""Screens, forms and input. It knows neither Tk nor games."""
