from verify import claim, show


@claim
def fibres(f: dict[int, int]):
    """The fibres of a map correspond one-to-one with its values."""
    classes = {frozenset(b for b in f if f[b] == f[a]) for a in f}
    show(sorted(f[min(c)] for c in classes) == sorted(set(f.values())))
