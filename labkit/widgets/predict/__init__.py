"""A prediction that is answered before its result is shown."""
