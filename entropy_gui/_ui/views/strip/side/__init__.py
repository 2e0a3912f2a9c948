"""The panel beside the strip, with the working, the rates and the search for the best cuts. Start with `panel`."""
