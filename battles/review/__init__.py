"""Going over a finished battle."""
