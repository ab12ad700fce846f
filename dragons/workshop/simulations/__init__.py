"""The subcommands of `dragons simulate`. Each has `add_arguments` and `run`."""
