"""Whatever is cut out of a program, or pasted into it, it still becomes a unit."""

import random
import re

import pytest

from sekterm.ir.build import build_unit
from sekterm.languages.registry import lower
from sekterm.library.models import bundled_models

SYNTAX = {
    "java": """
        package a; import static x.Y.*;
        @A(v = {B.C}) public record R<T extends B>(@Q String a, int... b) implements I { R { } }
        enum E { A("x") { void f() {} }, B; static { f(); } }
        @lombok.Data class C extends D<E> { { x = 1; } class I {}
          C(@P("a") String... a) { super(a); }
          void f() { try (var a = b(); c) { } catch (A | B e) { } finally { }
            l: for (int i = 0; i < 1; i++) { continue l; } for (String s : xs) break;
            y = switch (x) { case P(int a, Q(var b)) when a > 1 -> { yield 2; } default -> -1; };
            if (o instanceof String s) ; else do {} while (x); r = A::new; r = (a, b) -> a.new I();
            x += (A) new int[] {'c'}[0] + A.this.b + A.class; assert a : b; } }""",
    "go": """
        package a
        import (x "a/b"; . "c")
        const (A, B int = iota, 1; C)
        type (S[T any] struct { a, b int; *E; p.F };
          I interface { J; M(a int) (b string) }; L = p.T)
        func (s *S[T]) M(a string, c ...p.T) (r string, err error) {
          a, b := f(x...); a.b[c], *p = 1, 2; a++; ch <- v; v, ok := m[k]; defer g(recover())
          L: for k, v := range xs { continue L }
          switch a := 1; a { case 1: fallthrough; default: goto L }
          switch v := x.(type) { case A: f[int](v) }
          select { case v := <-ch: copy(a[1:], append(b, c)) }
          return []T{{a: 1}, {2}}, func() { new(T) }
        }""",
}


@pytest.mark.parametrize("language", SYNTAX)
def test_damaged_code_is_lowered(language):
    examples = [e for model in bundled_models(language) for e in model.content.examples]
    texts = [SYNTAX[language]] * len(examples) + [e for e in examples if isinstance(e, str)]
    chance, with_errors = random.Random(7), 0
    for _ in range(600):
        tokens = re.findall(r"\w+|\s+|.", chance.choice(texts))
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(tokens))
            tokens[at : at + chance.randint(0, 4)] = chance.sample(tokens, chance.randint(0, 2))
        source = "".join(tokens).encode()
        module = lower(source, "a", language)
        assert build_unit(module, len(source)).procedures
        with_errors += bool(module.errors)
    assert with_errors > 300
