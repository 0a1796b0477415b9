import pytest

from gridviz.judge.rewrite import java_names, redirect_c, redirect_java


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('freopen("C:\\\\a, b).txt", "r", stdin);', 'freopen("input.txt", "r", stdin);'),
        ('freopen(name(1, 2), "w", stdout);', 'freopen("output.txt", "w", stdout);'),
        ('freopen_s(&f, "a", "rt", stdin);', 'freopen_s(&f,"input.txt", "rt", stdin);'),
        ('std::ifstream cin("../a.in");', 'std::ifstream cin("input.txt");'),
        ("ofstream out; out.open(dir\n+ x);", 'ofstream out; out.open("output.txt"\n);'),
        ('// freopen("a", "r", stdin);', None),
        ('#include <fstream>\nputs("fopen(x)");', None),
        ("void read(ifstream &in) { go(in); }", None),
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
    ],
)
def test_java_names_are_found(source, names):
    assert java_names(source) == names
