"""Read lock files, manifests and bills of materials, and match their packages with advisories."""
