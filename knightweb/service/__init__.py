"""The operations that the pages, the JSON API, the command line and Python all call."""
