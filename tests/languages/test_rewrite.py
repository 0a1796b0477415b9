import pytest

from gridviz.languages.c.rewrite import (
    has_main,
    redirect_c,
    rename_includes,
    standard_cpp,
)
from gridviz.languages.java.rewrite import java_names, redirect_java

MAIN = "public static void main(final String... a) {}"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('freopen("C:\\\\a, b).txt", "r", stdin);', 'freopen("input.txt", "r", stdin);'),
        ('freopen(name(1, 2), "w", stdout);', 'freopen("output.txt", "w", stdout);'),
        ('freopen_s(&f, "a", "rt", stdin);', 'freopen_s(&f, "input.txt", "rt", stdin);'),
        ('std::ifstream cin("../a.in");', 'std::ifstream cin("input.txt");'),
        ("ofstream out; out.open(dir\n+ x);", 'ofstream out; out.open("output.txt"\n);'),
        ('// freopen("a", "r", stdin);', None),
        ('#include <fstream>\nputs("fopen(x)");', None),
        ("void read(ifstream &in) { go(in); }", None),
        ('fopen("o", /* m */ "w");', 'fopen("output.txt", /* m */ "w");'),
        ("ifstream a, b(x), c; c.open(y);", 'ifstream a, b("input.txt"), c; c.open("input.txt");'),
        (
            "void f(ifstream *in) { in->open(x); }",
            'void f(ifstream *in) { in->open("input.txt"); }',
        ),
        ("fstream f(x, ios::out);", 'fstream f("output.txt", ios::out);'),
        ("fstream f(x, ios::in | ios::out);", 'fstream f("input.txt", ios::in | ios::out);'),
        ("ifstream i; S() : n(1), i(x) {}", 'ifstream i; S() : n(1), i("input.txt") {}'),
        ('#define IN(s) fopen(#s ".in", m)', '#define IN(s) fopen("input.txt", m)'),
        ("ifstream{x} >> n;", 'ifstream{"input.txt"} >> n;'),
        ("struct S { ifstream in{x}; };", 'struct S { ifstream in{"input.txt"}; };'),
        ("ifstream i; s.i.open(x);", 'ifstream i; s.i.open("input.txt");'),
        ("/* 😀 */ ifstream 입력(x);", '/* 😀 */ ifstream 입력("input.txt");'),
        (
            "#define GO go();\nvoid f() { GO ifstream i(x); GO fopen(x, m); }",
            '#define GO go();\nvoid f() { GO ifstream i("input.txt"); GO fopen("input.txt", m); }',
        ),
        ("#define IN fopen(x, m)", '#define IN fopen("input.txt", m)'),
    ],
)
def test_c_files_are_redirected(before, after):
    assert redirect_c(before) == (after or before)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('new Scanner(new File(dir, "a"))', 'new Scanner(new File("input.txt"))'),
        ('new FileReader(new File("a"), UTF_8)', 'new FileReader("input.txt", UTF_8)'),
        ('new PrintWriter("out")', 'new PrintWriter("output.txt")'),
        ("new PrintWriter(System.out)", None),
        ('new PrintWriter(new java.io.File("o"))', 'new PrintWriter("output.txt")'),
        ("new java . io . FileReader(m.<A, B>name())", 'new java . io . FileReader("input.txt")'),
        ('new Printer("hello")', None),
        ("class File { File(String name) {} } Object o = new File(name);", None),
        (
            "class File {} f(new java.io.File(x));",
            'class File {} f(new java.io.File("input.txt"));',
        ),
        ("InputStream getResourceAsStream(String name) {}", None),
        ("new FileInputStream(FileDescriptor.in)", None),
    ],
)
def test_java_files_are_redirected(before, after):
    assert redirect_java(before) == (after or before)


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("class A {} class 뱀 { static void main(String[] a) {} }", ("Main.java", "뱀")),
        (
            "package a.b; public final class C { public static class D { void main() {} } }",
            ("C.java", "a.b.C$D"),
        ),
        ("/* public class X { */ public class Y { class Z {} void main() {} }", ("Y.java", "Y")),
        (f"class A {{ static void main(int n) {{}} }} class B {{ {MAIN} }}", ("Main.java", "B")),
        (f"class A {{ void main() {{}} }} class B {{ {MAIN} }}", ("Main.java", "B")),
        (f"class A {{ {MAIN} }} class Main {{ {MAIN} }}", ("Main.java", "Main")),
        (f"public class A {{ static class B {{ {MAIN} }} {MAIN} }}", ("A.java", "A")),
        (f'public @S("x") non-sealed class A {{ {MAIN} }}', ("A.java", "A")),
        (f"package a$b; public record A(@N({{1}}) int x) {{ {MAIN} }}", ("A.java", "a$b.A")),
        (f"public @interface N {{}} class A {{ {MAIN} }}", ("N.java", "A")),
        (f'class A {{ String s = """\n\\""" class X {{\n"""; {MAIN} }}', ("Main.java", "A")),
    ],
)
def test_java_names_are_found(source, names):
    assert java_names(source) == names


@pytest.mark.parametrize(
    "source",
    [
        "ifstream open_it(const string &name) { return go(name); }",
        'puts(R"(say "fopen(x)")");',
        "ifstream in; int y = in(x);",
        "FILE *fopen(const char *name, const char *mode);",
        'freopen(NULL, "rb", stdin);',
        "disk.fopen(a, b); disk->fopen(a, b);",
        "// a \\\n fopen(a, b);",
        'puts(R"-(" fopen(a, b) )")-");',
        "void f(ifstream &in, int size(3)) {}",
    ],
)
def test_what_only_looks_like_opening_a_file_is_left(source):
    assert redirect_c(source) == source


@pytest.mark.parametrize("literal", ["1'000, '\"'", 'STR"("', '"""a"'])
def test_a_literal_hides_nothing_after_it(literal):
    source = f'f({literal}); fopen(name, "r"); f(")", {literal});'
    assert redirect_c(source) == source.replace("name", '"input.txt"')


def test_only_a_definition_is_a_main():
    sources = [
        "auto main() -> int {}",
        "main(){}",
        "int main();",
        "int f() { return s.main() + 1; }",
    ]
    assert [has_main(source) for source in sources] == [True, True, False, False]


def test_a_stream_does_not_take_a_function_of_its_name_with_it():
    source = 'int in(int x); ifstream in("a"); f(in(1));'
    assert redirect_c(source) == source.replace('"a"', '"input.txt"')


def test_only_live_quoted_includes_are_renamed():
    source = '#include "a.h"\n// #include "b.h"\n#include <c.h>\n # include"d/e.h"'
    renamed = '#include "A.H"\n// #include "b.h"\n#include <c.h>\n # include"D/E.H"'
    assert rename_includes(source, str.upper) == renamed


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("int n; main() {}", "int n; int main() {}"),
        ("int\nmain() {}", None),
        ("bool operator<(P &o) {}", "bool operator<(const P &o) const {}"),
        ("bool operator<(const P &o) const {}", None),
        ("bool operator<(P a, P b) {}", None),
        ("int a[n] = {}, k;", "int a[n], k; __builtin_memset(a, 0, sizeof a);"),
        ("int a[n][n]{7,};", "int a[n][n]; __builtin_memset(a, 0, sizeof a); a[0][0] = 7;"),
        ("\nint fixed[3] = {0};", None),
        ("/*\n*/ int fixed[3] = {0};", None),
    ],
)
def test_what_only_gcc_accepts_is_reworded(before, after):
    assert standard_cpp(before, variable_arrays={1}) == (after or before)
