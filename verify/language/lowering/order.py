"""CPython leaves the order of a set open. Here it is ascending, so a result may differ."""

from verify.language import walk
from verify.language.checking.scope import Shared
from verify.language.source import Span


def shows_order(shared: Shared, *roots: object) -> Span | None:
    """A loop over a set that `roots` reach, and whose result may depend on the order."""
    if not shared.ordered:
        return None
    bodies = [part for f in walk.functions(*roots) for part in (f.given, f.body)]
    spans = (node.span for node in walk.nodes(*roots, *bodies) if hasattr(node, "span"))
    return next((s for s in spans if (s.source, s.line, s.offset) in shared.ordered), None)
