"""Record schemas; loading, merging and checking packs."""
