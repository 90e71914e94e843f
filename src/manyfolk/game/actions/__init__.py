"""The commands' handlers, by topic. Each gives the ticks that it took, or raises `Refusal`."""
