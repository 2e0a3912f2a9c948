"""Show the working, the rates and the search for the best cuts beside the strip. Start with `panel`."""
