"""Build the course as a static site that works offline."""
