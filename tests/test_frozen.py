from dataclasses import field, replace

from verify.frozen import frozen, unique


@frozen
class Heap:
    size: int
    note: str = field(default="", compare=False, repr=False)


@frozen
class Pile:
    size: int


@frozen
class Empty:
    pass


@unique
class Name:
    text: str


def test_equal_fields_of_one_class_are_one_key():
    assert len({Heap(1), Heap(1, "a"), Heap(2), Pile(1), Empty(), Empty()}) == 4
    assert Heap(1) != Pile(1) and Heap(1) != 1 and Heap(1) != Heap(2)


def test_a_unique_instance_equals_only_itself():
    name = Name("n")
    assert len({name, name, Name("n")}) == 2


def test_they_are_dataclasses():
    assert repr(replace(Heap(1, "a"), size=2)) == "Heap(size=2)"


def test_a_class_keeps_its_own_methods():
    @frozen
    class Loose:
        size: int

        def __eq__(self, other):
            return self.size == other

    assert Loose(3) == 3 and hash(Loose(3)) == hash(Loose(3))
