"""The lowering is recursive, but its files import one another in one direction only."""

from graphlib import TopologicalSorter

import grimp


def test_there_is_no_cycle():
    graph = grimp.build_graph("verify", exclude_type_checking_imports=True, cache_dir=None)
    own = graph.find_descendants("verify.language")
    needs = {module: graph.find_modules_directly_imported_by(module) & own for module in own}
    assert set(TopologicalSorter(needs).static_order()) == own
