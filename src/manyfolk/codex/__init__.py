"""The reference site, and the modder's reference: both generated, so neither can drift."""
