"""The file formats: presets, routes, traces, audit reports and pages, and the engines' dialects."""
