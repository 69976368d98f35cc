"""What is said while speech is on. None of it is imported until then."""
