"""Small automatic changes to a Python program: operators, constants and dropped lines."""

import ast
import copy

SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Mod: [ast.FloorDiv],
    ast.FloorDiv: [ast.Mod],
    ast.BitXor: [ast.BitOr],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.USub: [ast.UAdd],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Eq],
    ast.Gt: [ast.GtE, ast.Eq],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
DROPPABLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Delete, ast.Break, ast.Continue, ast.If)


def mutants(source):
    """(line, code) for each single change. The code keeps the original's line numbers."""
    tree = ast.parse(source)
    for index, node in enumerate(ast.walk(tree)):
        for change in changes(node):
            mutated = copy.deepcopy(tree)
            line = change(list(ast.walk(mutated))[index])
            yield line, ast.fix_missing_locations(mutated)


def changes(node):
    def setting(field, value):
        return lambda node: setattr(node, field, value) or node.lineno

    def dropping(field, index):
        def drop(node):
            block = getattr(node, field)
            block[index] = ast.copy_location(ast.Pass(), block[index])
            return block[index].lineno

        return drop

    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp | ast.UnaryOp):
        yield from (setting("op", swap()) for swap in SWAPS.get(type(node.op), ()))
    if isinstance(node, ast.Compare):
        for i, op in enumerate(node.ops):
            for swap in SWAPS.get(type(op), ()):
                yield setting("ops", [*node.ops[:i], swap(), *node.ops[i + 1 :]])
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        old = node.value
        values = [not old] if isinstance(old, bool) else [old - 1, old + 1]
        yield from (setting("value", value) for value in values)
    for field in ("body", "orelse"):
        block = getattr(node, field, None)
        for index, statement in enumerate(block if isinstance(block, list) else ()):
            if isinstance(statement, DROPPABLE):
                yield dropping(field, index)
