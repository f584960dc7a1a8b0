"""How a panel knows that something which it kept came from her earlier code."""

from labkit.tracing.authorship import code_of, global_names, is_library_file, namespace_of


def version_of(definition: object) -> list[object]:
    """A function or class, and the helpers that it names. It changes when she redefines any."""
    found = [definition]
    for each in found:  # The list grows, so the helpers' helpers are reached too.
        for part in vars(each).values() if isinstance(each, type) else [each]:
            if (code := code_of(part)) and not is_library_file(code.co_filename):
                named = map(namespace_of(part).get, global_names(code))
                found += [helper for helper in named if callable(helper) and helper not in found]
    return found
