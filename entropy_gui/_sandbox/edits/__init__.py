"""Edit a sandbox. Each edit is a function from one sandbox to the next."""
