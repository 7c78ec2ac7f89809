"""An expression as two terms: where it is defined, exactly, and its value there."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import count
from typing import TypeAlias

from verify.engines.smt import binders, lists, primitives
from verify.engines.smt import sequences as s
from verify.engines.smt import terms as t
from verify.engines.smt.idioms import least_missing_from
from verify.engines.smt.lists import listed, scalar
from verify.engines.smt.sequences import Seq, Symbolic
from verify.engines.smt.terms import TRUE, Term, Unsupported
from verify.language import walk
from verify.language.build import has_unbounded, subject
from verify.language.loops import loop_of
from verify.language.obligations import Fact, Premise, Promise, Split, Total
from verify.language.tree import (
    Bind,
    Call,
    Clause,
    Comprehension,
    Const,
    Display,
    Expr,
    Field,
    Filter,
    For,
    Function,
    IfElse,
    Let,
    Pattern,
    Prim,
    Quantifier,
    Slice,
    Var,
)
from verify.language.types import BOOL, INT, ListType, Type

Env: TypeAlias = Mapping[Var, Symbolic]
Meaning: TypeAlias = tuple[Term, Symbolic]
_NODES = 150_000  # translated for one obligation


class Translator:
    def __init__(self, total: Total) -> None:
        self.total = total
        self._calls: dict[tuple[Function, Symbolic], Meaning] = {}
        self._unfolded: dict[Term, tuple[Term, Term]] = {}
        self._symbols: dict[Function, str] = {}
        self._functions: dict[str, Function] = {}
        self._sites: dict[Expr, str] = {}
        self.restart()

    def restart(self) -> None:
        """Begin another obligation. What is remembered is only what calls mean, never a fact."""
        self._serial, self._work = count(1), count()

    def constant(self, name: str, sort: Type) -> Term:
        return t.node("const", (), sort, f"{name}!{next(self._serial)}")

    def holds(self, expr: Expr, env: Env) -> Term:
        defined, value = self.translate(expr, env)
        return t.and_(defined, scalar(value))

    def assume(self, premises: Sequence[Premise], env: Env) -> tuple[list[Term], Env]:
        """The premises as facts about new constants, and the variables that they bind."""
        facts = []
        for premise in premises:
            match premise:
                case Fact(holds=fact) | Filter(condition=fact):
                    facts.append(self.holds(fact, env))
                case Bind(pattern=pattern, value=expr) | For(pattern=pattern, items=expr):
                    defined, value = self.translate(expr, env)
                    if isinstance(premise, For):
                        member, value = self._any_member(listed(value), pattern, ())
                        facts.append(member)
                    fits, env = _bind(pattern, value, env)
                    facts += [defined, fits]
                case Split():
                    defined, value = self.translate(premise.condition, env)
                    then, first = self.assume(premise.then, env)
                    otherwise, second = self.assume(premise.otherwise, env)
                    test = scalar(value)
                    facts += [defined, t.ite(test, t.and_(*then), t.and_(*otherwise))]
                    shared = [var for var in first if var in second]
                    env = {var: lists.merge(test, first[var], second[var]) for var in shared}
        return facts, env

    def unfold(self, term: Term) -> tuple[Term, ...]:
        """At a call that is proved to return: its equation, and that its body is defined."""
        function = self._functions[term.data[0] if term.op == "call" else term.data]
        if function not in self.total and function.body and loop_of(function):
            return (self._one_turn(function, term.args),)
        if function not in self.total or function.opaque or term.op != "call":
            return ()
        if term not in self._unfolded:
            parts = iter(term.args)
            env = {param: lists.assemble(param.type, parts) for param in function.params}
            result, promise = self._result(function, term.args), self.total[function]
            defined, value = self.translate(function.body, env) if function.body else (TRUE, None)
            # Of the positions in reach, the order is seldom needed, and swamps the solver.
            in_reach = function.game and function.name == "reachable"
            relation = lists.same_members if in_reach else lists.equal
            equation = TRUE if value is None else relation(result, value)
            if isinstance(promise, Promise):
                ensured = self.holds(promise.ensures, {**env, promise.result: result})
                equation = t.and_(equation, ensured)
            returns = self._returns(function, env)
            self._unfolded[term] = t.implies(returns, equation), t.implies(returns, defined)
        return self._unfolded[term]

    def _one_turn(self, loop: Function, flat: tuple[Term, ...]) -> Term:
        """A loop returns exactly where its body does, and then with the same value.

        That is true of one that fails or never ends too, so it needs no proof.
        """
        assert loop.body
        parts = iter(flat)
        env = {param: lists.assemble(param.type, parts) for param in loop.params}
        defined, value = self.translate(loop.body, env)
        returns, runs = self._defined(loop, env, flat), t.and_(self.holds(loop.given, env), defined)
        equation = lists.equal(self._result(loop, flat), value)
        return t.ite(returns, t.and_(runs, equation), t.not_(runs))

    def translate(self, node: Expr, env: Env) -> Meaning:
        if next(self._work) > _NODES:
            raise Unsupported("it is too large for the solver")
        match node:
            case Var():
                return TRUE, env[node]
            case Const(value=value):
                return TRUE, t.boolean(bool(value)) if node.type == BOOL else t.num(
                    value, node.type
                )
            case Display(type=type_):
                defined, items = self._strict(node.items, env)
                return defined, s.Items(type_.element, items) if isinstance(
                    type_, ListType
                ) else items
            case Field():
                defined, whole = self.translate(node.of, env)
                return defined, _items(whole)[node.index]
            case IfElse():
                defined, test = self.translate(node.condition, env)
                if scalar(test).op == "bool":
                    taken = self.translate(node.then if test is TRUE else node.otherwise, env)
                    return t.and_(defined, taken[0]), taken[1]
                then, otherwise = (
                    self.translate(node.then, env),
                    self.translate(node.otherwise, env),
                )
                defined = t.and_(defined, t.ite(scalar(test), then[0], otherwise[0]))
                return defined, lists.merge(scalar(test), then[1], otherwise[1])
            case Let():
                defined, named = self.translate(node.value, env)
                fits, inner = _bind(node.pattern, named, env)
                within, result = self.translate(node.body, inner)
                return t.and_(defined, fits, within), result
            case Slice():
                return self._slice(node, env)
            case Comprehension():
                return self._comprehension(node.clauses, node.element, env)
            case Quantifier():
                return self._quantifier(node, env)
            case Call():
                defined, args = self._strict(node.args, env)
                returns, result = self._call(node.function, args)
                return t.and_(defined, returns), result
            case Prim(op="and" | "or"):
                return self._connective(node, env)
            case Prim(op="min") if source := least_missing_from(node):
                return TRUE, lists.mex(listed(env[source]))
            case Prim(op="holds"):
                return TRUE, self.holds(node.args[0], env)
            case Prim():
                defined, args = self._strict(node.args, env)
                site = (
                    self._sites.setdefault(node, f"loop {len(self._sites)}")
                    if node.op == "range"
                    else ""
                )
                returns, result = primitives.apply(node, args, site)
                return t.and_(defined, returns), result
        raise TypeError(node)

    def _strict(self, nodes: Sequence[Expr], env: Env) -> tuple[Term, tuple[Symbolic, ...]]:
        meanings = [self.translate(node, env) for node in nodes]
        return t.and_(*(m[0] for m in meanings)), tuple(m[1] for m in meanings)

    def _connective(self, node: Prim, env: Env) -> Meaning:
        meanings = [self.translate(arg, env) for arg in node.args]
        defined = TRUE
        for own, value in reversed(meanings):
            goes_on = scalar(value) if node.op == "and" else t.not_(scalar(value))
            defined = t.and_(own, t.implies(goes_on, defined))
        return defined, (t.and_ if node.op == "and" else t.or_)(*(scalar(m[1]) for m in meanings))

    def _slice(self, node: Slice, env: Env) -> Meaning:
        parts = (node.of, node.start, node.stop, node.step)
        defined, values = self._strict([part for part in parts if part], env)
        rest = iter(values[1:])
        start, stop, step = (scalar(next(rest)) if part else None for part in parts[1:])
        sliced = primitives.slice_(listed(values[0]), start, stop, step or t.ONE)
        return t.and_(defined, t.not_(t.eq(step or t.ONE, t.ZERO))), sliced

    def _comprehension(
        self, clauses: Sequence[Clause], element: Expr, env: Env
    ) -> tuple[Term, Seq]:
        if not clauses:
            defined, value = self.translate(element, env)
            return defined, s.Items(element.type, (value,))
        first, rest = clauses[0], clauses[1:]
        defined, value = self.translate(subject(first), env)
        if isinstance(first, Filter):
            within, items = self._comprehension(rest, element, env)
            return t.and_(defined, t.implies(scalar(value), within)), s.when(scalar(value), items)

        @cache
        def inner(item: Symbolic) -> tuple[Term, Seq]:
            fits, bound = _bind(first.pattern, item, env)
            within, items = self._comprehension(rest, element, bound)
            return t.and_(fits, within), items

        if isinstance(first, Bind):
            return t.and_(defined, inner(value)[0]), inner(value)[1]
        defined = t.and_(defined, s.forall(listed(value), lambda item: inner(item)[0]))
        if all(isinstance(clause, Bind) for clause in rest):
            return defined, s.map_(
                listed(value), element.type, lambda x: lists.at(inner(x)[1], t.ZERO)
            )
        return defined, s.flat_map(listed(value), element.type, lambda item: inner(item)[1])

    def _quantifier(self, node: Quantifier, env: Env) -> Meaning:
        def decides(value: Symbolic) -> Term:
            return t.not_(scalar(value)) if node.universal else scalar(value)

        # The outermost list is evaluated whatever happens, so it is kept out of what follows.
        clauses, outermost = node.clauses, TRUE
        if clauses and isinstance(first := clauses[0], For):
            outermost, items = self.translate(first.items, env)
            named = Var(first.items.type, "_")
            clauses, env = (For(first.pattern, named), *clauses[1:]), {**env, named: items}
        defined, values = self._comprehension(clauses, node.body, env)
        ordered = not has_unbounded(node.clauses)
        if ordered and defined is not TRUE:
            # Being defined on every item is enough, and far easier to prove than the exact rule.
            defined = t.or_(defined, self._until_decided(node, clauses, env)[0])
        decided = s.exists(values, decides)
        return t.and_(outermost, defined), t.not_(decided) if node.universal else decided

    def _until_decided(
        self, node: Quantifier, clauses: Sequence[Clause], env: Env
    ) -> tuple[Term, Term]:
        """Whether the loops run without an error, and if so whether they stop early."""
        if not clauses:
            defined, value = self.translate(node.body, env)
            return defined, t.not_(scalar(value)) if node.universal else scalar(value)
        first, rest = clauses[0], clauses[1:]
        defined, value = self.translate(subject(first), env)
        if isinstance(first, Filter):
            runs, stops = self._until_decided(node, rest, env)
            return t.and_(defined, t.implies(scalar(value), runs)), t.and_(scalar(value), stops)

        @cache
        def inner(item: Symbolic) -> tuple[Term, Term]:
            fits, bound = _bind(first.pattern, item, env)
            runs, stops = self._until_decided(node, rest, bound)
            return t.and_(fits, runs), stops

        def runs_if_reached(item: Symbolic, before: Seq) -> Term:
            if inner(item)[0] is TRUE:
                return TRUE
            return t.or_(inner(item)[0], s.exists(before, lambda x: t.and_(*inner(x))))

        if isinstance(first, Bind):
            return t.and_(defined, inner(value)[0]), inner(value)[1]
        runs = s.forall_in_turn(listed(value), runs_if_reached)
        return t.and_(defined, runs), s.exists(listed(value), lambda item: inner(item)[1])

    def _call(self, function: Function, args: tuple[Symbolic, ...]) -> Meaning:
        name = function, _identity(args)
        if name not in self._calls:
            env = dict(zip(function.params, args, strict=True))
            if function.body and not function.opaque and not walk.is_recursive(function):
                defined, value = self.translate(function.body, env)
                meaning = t.and_(self.holds(function.given, env), defined), value
            else:
                flat = tuple(lists.flatten(args))
                meaning = self._defined(function, env, flat), self._result(function, flat)
            self._calls[name] = meaning
        return self._calls[name]

    def _defined(self, function: Function, env: Env, flat: tuple[Term, ...]) -> Term:
        if function.body is None or function.opaque:
            return self.holds(function.given, env)
        # Outside what is proved, a call may return or not: that is left open.
        open_ = t.node("returns", flat, BOOL, self._symbol(function))
        if function not in self.total:
            return open_
        everywhere = self._in_domain(function, env) is TRUE
        return t.or_(self._returns(function, env), t.FALSE if everywhere else open_)

    def _returns(self, function: Function, env: Env) -> Term:
        return t.and_(self.holds(function.given, env), self._in_domain(function, env))

    def _in_domain(self, function: Function, env: Env) -> Term:
        known = self.total[function]
        return self.holds(known.domain if isinstance(known, Promise) else known, env)

    def _result(self, function: Function, flat: tuple[Term, ...]) -> Symbolic:
        name = self._symbol(function)
        return lists.opaque(function.returns, lambda k, sort: t.node("call", flat, sort, (name, k)))

    def _symbol(self, function: Function) -> str:
        name = self._symbols.setdefault(function, f"{function.name}!{len(self._symbols)}")
        self._functions[name] = function
        return name

    def _any_member(self, items: Seq, pattern: Pattern, outer: tuple[Term, ...]) -> Meaning:
        """An arbitrary item of a list, and the fact that it is one."""
        name = "_".join(var.name for var in walk.variables_of(pattern))
        match items:
            case s.Items(values=(only,)):
                return TRUE, only
            case s.Choice(otherwise=s.Items(values=())):
                member, value = self._any_member(items.then, pattern, outer)
                return t.and_(items.condition, member), value
            case s.Array() | s.Nested():
                i = self.constant(name, INT)
                marked = binders.hint(items.site, i, items.low, items.high, *outer)
                part = (
                    items.at(i)
                    if isinstance(items, s.Nested)
                    else s.Items(items.element, (items.at(i),))
                )
                member, value = self._any_member(part, pattern, (*outer, i))
                return t.and_(t.within(items.low, i, items.high), marked, member), value
        value = lists.opaque(items.element, lambda k, sort: self.constant(name, sort))
        return lists.contains(items, value), value


def _identity(value: Symbolic) -> Symbolic:
    """Each step of a proof unpacks its lists afresh, and should still find their calls."""
    if isinstance(value, tuple):
        return tuple(map(_identity, value))
    return value.origin if isinstance(value, s.Array) and value.origin else value


def _items(value: Symbolic) -> tuple[Symbolic, ...]:
    if not isinstance(value, tuple):
        raise TypeError(value)
    return value


def _bind(pattern: Pattern, value: Symbolic, env: Env) -> tuple[Term, Env]:
    """Whether the value fits the pattern, and the environment with its variables."""
    if isinstance(pattern, Var):
        return TRUE, {**env, pattern: value}
    conditions = []
    if isinstance(value, Seq):
        conditions.append(t.eq(s.length(value), t.num(len(pattern))))
        value = tuple(lists.at(value, t.num(i)) for i in range(len(pattern)))
    for part, item in zip(pattern, _items(value), strict=True):
        fits, env = _bind(part, item, env)
        conditions.append(fits)
    return t.and_(*conditions), env
