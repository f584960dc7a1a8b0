"""The course as a static web site, where Python runs in the browser."""
