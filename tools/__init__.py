"""What `build.py` runs once it has made `.venv`."""
