"""The reference site, generated from the loaded packs."""
