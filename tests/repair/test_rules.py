"""What each rule proposes. A new rule needs a line in `EXAMPLES`."""

import re

import pytest

from gridviz.languages.c.edits.editor import NativeEditor
from gridviz.languages.c.edits.spelling import NativeSpelling
from gridviz.languages.compiled.edits.source import CompiledSource
from gridviz.languages.editing.edit import Edit
from gridviz.languages.java.edits.editor import JavaEditor
from gridviz.languages.java.edits.spelling import JavaSpelling
from gridviz.languages.python.edits.editor import PythonEditor
from gridviz.languages.python.edits.source import PythonSource
from gridviz.repair.candidates import candidates
from gridviz.repair.rules import RULES
from gridviz.repair.tuning import COSTS

PY, CPP, JAVA = ("py",), ("cpp",), ("java",)
BRACES = CPP + JAVA
ALL = PY + BRACES

# Each example is put in place of CODE, in a loop in a function, and has these names to use.
FRAMES = {
    "py": """\
def put(r, c): g[r][c] = 7  # 가
def take(r, c): put(c, r)
def f(a, b, x, y, on=False, g=[], q=[]):
 g, q, on = [[0] * 9 for _ in range(9)], deque(), False; g[0][0] = len(q); put(x, y)
 while a > 5:
  g[a][b] = b
  CODE
""",
    "cpp": """\
#include <cstring> // 가
struct P { int x, y; }; P ps[9]; int g[9][9]; deque<int> q; bool on;
void put(int r, int c) { g[r][c] = 7; } void take(int r, int c) { put(c, r); }
void f(int a, int b, int x, int y) { g[0][0] = q.size(); put(x, y);
 while (a > 5) {
  g[a][b] = b;
  CODE
} }""",
    "java": """\
class P { int x, y; } // 가
class M { P[] ps; int[][] g; Deque<Integer> q; List<Integer> l; boolean on; int b; String s;
void put(int r, int c) { g[r][c] = 7; } void take(int r, int c) { put(c, r); }
void f(int a, int b, int x, int y) { g[0][0] = q.size(); put(x, y);
 while (a > 5) {
  g[a][b] = b;
  CODE
} } }""",
}

_ROUND, _CROSS = "(0, 1), (1, 0), (0, -1), (-1, 0)", "(-1, 0), (1, 0), (0, -1), (0, 1)"

# The rule, the languages, the slip and its fix. For `ALL`, `in_python` respells a line of C.
# Where the slip is None, the fix is a statement to be added under `b = 2;`.
# Where the fix is None, the slip's last line goes.
EXAMPLES = [
    ("wrong_operator", ALL, "if (a < b) a++; // 벽", "if (a <= b) a++; // 벽"),
    ("wrong_operator", ALL, "if (a < 0 || b > (a)) a++;", "if (a <= 0 || b > (a)) a++;"),
    ("wrong_operator", ALL, "if (a > 0 && b > 0) a++;", "if (a > 0 || b > 0) a++;"),
    ("wrong_operator", PY, "x = '가' if (a)<(b) else 0", "x = '가' if (a)<=(b) else 0"),
    ("wrong_operator", PY, "on = 0 < a < b", "on = 0 < a <= b"),
    ("wrong_operator", PY, "a = b / 2", "a = b // 2"),
    ("overwritten_total", ALL, "a = b;", "a += b;"),
    ("shifted_range", ALL, "on = 0 <= a && a < x;", "on = 0 < a && a <= x;"),
    ("wrong_connectives", ALL, "on = a < x && b < y && on;", "on = a < x || b < y || on;"),
    ("off_by_one", ALL, "a = b * 3;", "a = b * 2;"),
    ("off_by_one", BRACES, "for (int i = 1; i < a; i++) b++;", "for (int i = 0; i < a; i++) b++;"),
    ("wrong_sign", ALL, "int d[] = {0, 1, 0, 1};", "int d[] = {0, 1, 0, -1};"),
    ("near_number", ALL, "int d[] = {0, 1, 6, 6};", "int d[] = {0, 1, 6, 1};"),
    ("other_number", ALL, "a = 1;", "a = 7;"),
    ("small_limit", ALL, "on = a < 100;", "on = a < 100000;"),
    ("computed_limit", PY, "for x in range(1, a * a): b = 1", "for x in range(1, 100000): b = 1"),
    ("computed_limit", BRACES, "for (; x < a * a; x++) b++;", "for (; x < 100000; x++) b++;"),
    ("number_for_variable", ALL, "a = 4;", "a = x;"),
    ("wrong_truth", ALL, "on = true;", "on = false;"),
    ("wrong_letter", ALL, "on = a == 'L';", "on = a == 'D';"),
    ("swapped_entries", ALL, "g[b][a] = 1;", "g[a][b] = 1;"),
    ("swapped_entries", ALL, "int d[] = {0, -1, 0, 1};", "int d[] = {0, 1, 0, -1};"),
    ("swapped_entries", CPP, "int d[][2] = {{0, 1}, {1, 0}};", "int d[][2] = {{1, 0}, {0, 1}};"),
    ("swapped_entries", JAVA, "int d[][] = {{0, 1}, {1, 0}};", "int d[][] = {{1, 0}, {0, 1}};"),
    ("swapped_entries", PY, "d = {1: 2, 3: 4}", "d = {1: 4, 3: 2}"),
    ("swapped_sides", ALL, "a = x - y;", "a = y - x;"),
    ("swapped_sides", PY, "a = x if on else y", "a = y if on else x"),
    ("opposite_table", ALL, "int d[] = {0, 1, -1};", "int d[] = {0, -1, 1};"),
    ("wrong_variable", ALL, "g[a][a] = 1;", "g[a][b] = 1;"),
    ("wrong_field", BRACES, "a = ps[0].x;", "a = ps[0].y;"),
    ("wrong_field", PY, "q.x = q.y = q.x", "q.x = q.y = q.y"),
    ("confused_method", ALL, "a = min(x, y);", "a = max(x, y);"),
    ("confused_method", PY, "q.pop()", "q.popleft()"),
    ("confused_method", CPP, "q.pop_back();", "q.pop_front();"),
    ("confused_method", JAVA, "q.pollFirst();", "q.pollLast();"),
    ("swapped_names", ALL, "g[x][y] = x;", "g[y][x] = y;"),
    ("name_for_item", BRACES, "x = g[0][y]; g[a][1] = 3;", "x = g[0][y]; g[g[0][y]][1] = 3;"),
    ("missing_default", PY, "a = max(q)", "a = max(q, default=0)"),
    ("wrong_pair", ALL, "g[x][y] = 1;", "g[a][b] = 1;"),
    ("extra_one", ALL, "a = b - 1;", "a = b;"),
    ("extra_term", ALL, "a = b + x;", "a = b;"),
    ("missing_brackets", ALL, "a = a + 1 % 4;", "a = (a + 1) % 4;"),
    ("missing_one", ALL, "a = b;", "a = b + 1;"),
    ("cell_off_by_one", ALL, "g[a][b] = 1;", "g[a - 1][b - 1] = 1;"),
    ("missing_minus", ALL, "a = b;", "a = -b;"),
    ("missing_abs", PY + CPP, "on = x - y <= b;", "on = abs(x - y) <= b;"),
    ("missing_abs", JAVA, "on = x - y <= b;", "on = Math.abs(x - y) <= b;"),
    ("missing_modulo", ALL, "a = a + 1;", "a = (a + 1) % 4;"),
    ("unwrapped_step", PY, "a -= 1", "a = (a - 1) % 4"),
    ("unwrapped_step", BRACES, "a--;", "a = (a - 1 + 4) % 4;"),
    ("missing_negation", ALL, "if (on) a++;", "if (!on) a++;"),
    ("missing_negation", PY, "on = a not in q", "on = a in q"),
    ("extra_negation", ALL, "if (!on) a++;", "if (on) a++;"),
    ("extra_condition", ALL, "if (on && a < b) a++;", "if (a < b) a++;"),
    ("missing_lower_bound", PY, "on = a < b", "on = 0 <= a < b"),
    ("missing_lower_bound", BRACES, "on = a < b;", "on = (a >= 0 && a < b);"),
    ("missing_condition", ALL, "if (on) a++;", "if (on && a > 5) a++;"),
    ("wrong_jump", ALL, "if (a == 1) break;", "if (a == 1) continue;"),
    ("missing_jump", ALL, None, "break;"),
    ("extra_statement", PY, "b = 2  # why", "  # why"),
    ("extra_statement", BRACES, "b = 2; // why", " // why"),
    ("if_for_while", ALL, "if (a < b) a++;", "while (a < b) a++;"),
    ("narrow_negation", ALL, "if (!on && a < b) a++;", "if (!(on && a < b)) a++;"),
    ("missing_cell_test", ALL, "if (g[x][y] < b) a++;", "if (g[x][y] < b && g[x][y] != 7) a++;"),
    ("missing_guard", BRACES, "put(a, x);", "if (g[a][x] == 7) continue;\n  put(a, x);"),
    ("missing_else", BRACES, "if (on) a++;", "if (on) a++;\n  else break;"),
    ("missing_else", PY, "if on: a = 1", "if on: a = 1\n  else: break"),
    ("unreported_failure", PY, "print(a)", "print((-1 if a == 0 else a))"),
    ("unreported_failure", CPP, "cout << a;", "cout << (a == 0 ? -1 : a);"),
    ("misplaced_statement", BRACES, "if (on) {\n  a++;\n  }\n  b++;", None),
    ("missing_factor", PY, "for k in range(b): a = x + y", "for k in range(b): a = x + y * k"),
    ("timid_start", BRACES, "int best = 0;", "int best = -1000000000;"),
    ("unkept_best", PY + CPP, "a = max(a, b);", "a = max(a, b);\n  a = max(a, x);"),
    ("wrong_direction_order", PY, *(f"d = [{row}]" for row in (_ROUND, _CROSS))),
    ("swapped_loops", PY, "for x in q:\n   for y in g: a = 1", " for x in q: a = 1"),
    (
        "swapped_ends",
        PY,
        "for x in range(a):\n   for y in range(b): f()",
        " for y in range(a): f()",
    ),
    ("wrong_end_of_loop", PY, "for x in range(a): b = 1", "for x in range(a * 2): b = 1"),
    ("wrong_end_of_loop", BRACES, "for (; x < a;);\n  for (; y < x + 1;);", "for (; y < a;);"),
    ("shifted_loop", BRACES, "for (int i = 0; i < a;) b++;", "for (int i = 1; i <= a;) b++;"),
    ("stray_semicolon", BRACES, "if (on); a++;", "if (on) a++;"),
    ("unguarded_statement", ALL, "a++;", "if (on) a++;"),
    ("overwritten_best", PY + CPP, "a = b;", "a = min(a, b);"),
    ("overwritten_best", JAVA, "a = b;", "a = Math.max(a, b);"),
    ("variable_for_number", BRACES, "int best = g[a][b];", "int best = 0;"),
    ("half_assignment", PY + CPP, "g[a][b] - x;", "g[a][b] = x;"),
    ("comma_for_and", CPP, "if (a < b, on) a++;", "if (a < b && on) a++;"),
    ("greatest_row", PY, "a = max(max(g))", "a = max(map(max, g))"),
    ("half_assignment", PY + CPP, "g[a][b] == 1;", "g[a][b] = 1;"),
    ("half_assignment", PY + CPP, "a + 1;", "a += 1;"),
    ("unstored_value", PY + CPP, "(a + 1) % 4;", "a = (a + 1) % 4;"),
    ("unstored_value", PY, "g[::-1]", "g = g[::-1]"),
    ("unstored_result", ALL, "abs(a);", "a = abs(a);"),
    ("unstored_result", PY, "sorted(g)", "g = sorted(g)"),
    ("missing_analogue", ALL, "g[x][y] = y;\n  y = 4;\n  g[b][x] = x;", "g[b][x] = x;\n  x = 4;"),
    ("unrepeated", ALL, None, "put(x, y);"),
    ("unrepeated_for_pair", ALL, None, "g[x][y] = y;"),
    ("not_undone", ALL, None, "b = g[a][b];"),
    ("unset_flag", ALL, None, "on = true;"),
    ("uncounted", ALL, None, "a++;"),
    ("unreset", ALL, None, "a = 0;"),
    ("unturned", ALL, "b = x % 4;", "b = x % 4;\n  x = (x + 1) % 4;"),
    ("unsummed", ALL, None, "a += g[a][b];"),
    ("uncopied", ALL, None, "a = x;"),
    ("unmoved", PY, None, "a, b = x, y"),
    ("unmoved", BRACES, None, "a = x; b = y;"),
    ("unmarked_cell", ALL, None, "g[x][y] = 7;"),
    ("uncopied_cell", ALL, None, "g[x][y] = g[a][b];"),
    ("uncleared_grid", CPP, None, "memset(g, 0, sizeof(g));"),
    ("uncleared_grid", JAVA, None, "for (int[] eachRow : g) java.util.Arrays.fill(eachRow, 0);"),
    ("unaltered_collection", ALL, None, "q.clear();"),
    ("unadded_item", PY, None, "q.append((x, y))"),
    ("unadded_item", CPP, None, "q.push_back(a);"),
    ("unadded_item", JAVA, None, "q.addLast(a);"),
    ("uncalled_function", ALL, None, "take(x, y);"),
    ("unprinted", PY, None, "print(a)"),
    ("unprinted", CPP, None, "std::cout << a;"),
    ("unprinted", JAVA, None, "System.out.println(a);"),
    # Python's own.
    ("wrong_indent", PY, "if on:\n   a = 1\n   b = 2", "b = 2"),
    ("wrong_indent", PY, "if on:\n   a = 1\n  b = 2", " b = 2"),
    ("wrong_else", PY, "for x in q:\n   if x: break\n   else: b = 2", "else: b = 2"),
    ("wrong_elif", PY, "if a: b = 1\n  if on: b = 2", "elif on: b = 2"),
    ("shared_rows", PY, "g = [[0]*a]*b", "g = [[0]*a for _ in range(b)]"),
    ("shared_rows", PY, "g = [[[]]*a]*b", "g = [[[] for _ in range(a)] for _ in range(b)]"),
    ("shallow_copy", PY, "h = g[:]", "h = [row[:] for row in g]"),
    ("missing_copy", PY, "h = q", "h = q[:]"),
    ("missing_reversal", PY, "h = q", "h = q[::-1]"),
    ("wrong_slice", PY, "h = q[a:]", "h = q[:a]"),
    ("wrong_end", PY, "q.pop()", "q.pop(0)"),
    ("wrong_range", PY, "h = range(a)", "h = range(1, a + 1)"),
    ("unsplit_input", PY, "a, b = map(int, input())", "a, b = map(int, input().split())"),
    ("text_for_number", PY, "g[a] = b", "g[int(a)] = b"),
    ("wrong_brackets", PY, "q = deque([a, b])", "q = deque([[a, b]])"),
    ("wrong_brackets", PY, "q.append((a, b))", "q.append([a, b])"),
    ("missing_empty_guard", PY, "if g[0] == a: b = 1", "if g and g[0] == a: b = 1"),
    ("missing_empty_guard", PY, "if g[b] == a: b = 1", "if b < len(g) and g[b] == a: b = 1"),
    ("stored_none", PY, "g = g.reverse()", "g.reverse()"),
    ("idle_value", PY, "g.reverse", "g.reverse()"),
    ("idle_value", PY, "reversed(g)", "g.reverse()"),
    ("idle_value", PY, "a, b == x, y", "a, b = x, y"),
    ("missing_return", PY, "a = h()\n  def h():\n   z = 1", " z = 1\n   return z"),
    (
        "shallow_recursion",
        PY,
        "def h(): h()",
        "import sys; sys.setrecursionlimit(10**6)\n  def h(): h()",
    ),
    ("unbound_name", PY, "a = total", "total = 0\n  a = total"),
    ("unsaved_record", PY, "x, y = g[a]", "x, y = g[a]\n  g[a][1] = y"),
    ("uncut_list", PY, "h = g[a][b:]", "h = g[a][b:]\n  g[a] = g[a][:b]"),
    # Those of C, C++ and Java.
    ("assignment_for_test", BRACES, "if (a = b) a++;", "if (a == b) a++;"),
    ("undone_step", BRACES, "a = a++;", "a++;"),
    ("wrong_step_order", BRACES, "a = b++;", "a = ++b;"),
    ("hidden_field", JAVA, "b = b;", "this.b = b;"),
    ("negative_remainder", BRACES, "a = (a - 1) % 4;", "a = (a - 1 + 4) % 4;"),
    ("small_array", CPP, "int h[100][100];", "int h[102][102];"),
    ("small_array", JAVA, "g = new int[a][100];", "g = new int[a + 2][102];"),
    ("missing_empty_guard", CPP, "if (q.front()) a++;", "if (!q.empty() && q.front()) a++;"),
    ("missing_empty_guard", JAVA, "if (q.peek()) a++;", "if (!q.isEmpty() && q.peek()) a++;"),
    ("skipping_removal", JAVA, "for (; ; a++) l.remove(a);", "for (; ; a++) l.remove(a--);"),
    ("wrong_macro", CPP, "#define RED 2", "#define RED 1"),
    ("missing_reference", CPP, "P p = ps[a]; p.x++;", "P &p = ps[a]; p.x++;"),
    ("missing_return", CPP, "} } int h(int z) {\n  z++;", "z++;\n  return z;"),
    ("compared_references", JAVA, 'if (s == "D") a++;', 'if (s.equals("D")) a++;'),
    ("missing_copy", JAVA, "int[] h = g[a];", "int[] h = g[a].clone();"),
]
RESPELLINGS = [
    (r"^(if|while) \((.*)\) ", r"\1 \2: "),
    (r"int d\[\] = \{(.*)\}", r"d = [\1]"),
    *((r"\+\+", " += 1"), ("&&", "and"), (r"\|\|", "or"), ("!(?!=)", "not ")),
    *(("true", "True"), ("false", "False"), ("//(?= )", "#"), (";", "")),
]
OWN_RULES = {"py": PythonEditor.rules, "cpp": NativeEditor.rules, "java": JavaEditor.rules}


def in_python(code):
    for pattern, respelled in RESPELLINGS:
        code = re.sub(pattern, respelled, code)
    return code


def proposed(language, code, rule=None):
    """The edits that one rule proposes for the code in its frame, or that all of them do."""
    text = FRAMES[language].replace("CODE", code)
    spelling = {"cpp": NativeSpelling, "java": JavaSpelling}.get(language)
    source = CompiledSource(text, language, spelling(text)) if spelling else PythonSource(text)
    rules = [each for each in (*RULES, *OWN_RULES[language]) if rule in (None, each.name)]
    return list(candidates(source, rules, [7], lambda: None))


@pytest.mark.parametrize(
    ("rule", "language", "slip", "fix"),
    [(rule, each, *rest) for rule, languages, *rest in EXAMPLES for each in languages],
)
def test_a_rule_undoes_its_slip_and_changes_nothing_else(rule, language, slip, fix):
    if slip is None:
        slip, fix = "b = 2; // why", f"b = 2; // why\n  {fix}"
    if language == "py" and slip.count(";"):
        slip, fix = in_python(slip), in_python(fix)
    edits = {edit for candidate in proposed(language, slip, rule) for edit in candidate.edits}
    last_line = 7 + slip.count("\n")
    assert Edit(last_line, "" if fix is None else f"  {fix}") in edits


def test_every_rule_has_a_cost_and_an_example_and_nothing_else_has():
    names = {rule.name for rules in (RULES, *OWN_RULES.values()) for rule in rules}
    assert set(COSTS) == names
    assert {rule for rule, *_ in EXAMPLES} == names


@pytest.mark.parametrize("language", ALL)
def test_candidates_come_cheapest_first_and_each_once(language):
    found = proposed(language, in_python("a++;") if language == "py" else "a++;")
    assert [each.cost for each in found] == sorted(each.cost for each in found)
    assert len({each.edits for each in found}) == len(found) > 100


@pytest.mark.parametrize("language", ALL)
def test_a_break_too_many_is_not_hidden_by_making_its_test_a_loop(language):
    code = in_python("if (on) break;") if language == "py" else "if (on) break;"
    assert proposed(language, code, "if_for_while") == []


@pytest.mark.parametrize(("language", "body"), [("py", "pass"), ("cpp", ";"), ("java", ";")])
def test_an_empty_body_gives_way_to_the_missing_statement(language, body):
    head, step = ("if on:", "a += 1") if language == "py" else ("if (on)", "a++;")
    found = proposed(language, f"{head}\n   {body}", "uncounted")
    assert next(each.edits for each in found if step in each.edits[0].text) == ((8, f"   {step}"),)
