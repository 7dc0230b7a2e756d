"""JSX. What the page receives is stored on `Markup`, where models match it."""

from tree_sitter import Node

from sekterm.ir.instructions import (
    SPREAD_NAMED,
    Block,
    Build,
    Call,
    Const,
    Instruction,
    Key,
    Load,
    Name,
    Op,
    Operator,
    Store,
)
from sekterm.languages.javascript.definitions import Definitions
from sekterm.languages.lowering import Lowering
from sekterm.languages.syntax import operands

_INERT = frozenset(
    {"jsx_text", "jsx_opening_element", "jsx_closing_element", "html_character_reference"}
)
_HTML = frozenset({"dangerouslySetInnerHTML", "innerHTML"})
_ACTIVE = frozenset({"href", "src", "srcDoc", "srcdoc", "action", "formAction", "data"})


class Markup(Definitions):
    on_jsx_expression = Lowering.inner

    def on_jsx_element(self, node: Node) -> Instruction:
        at, end = node.start_byte, node.end_byte
        tag = node.child_by_field_name("open_tag") or node
        keys: list[Key] = []
        values: list[Instruction] = []
        for item in tag.children_by_field_name("attribute"):
            parts = operands(item)
            is_named = item.type == "jsx_attribute"
            keys.append(self.text(parts[0]) if is_named else SPREAD_NAMED)
            has_value = len(parts) > is_named
            values.append(self.lower(parts[-1]) if has_value else self.on_true(item))
        content = operands(node) if tag is not node else []
        children = [self.lower(child) for child in content if child.type not in _INERT]
        name = tag.child_by_field_name("name")
        spelling = self.text(name)
        body: list[Instruction]
        if spelling[:1].isupper() or "." in spelling:
            if children:
                keys.append("children")
                listed = Build(at, end, [""] * len(children), children)
                values.append(children[0] if len(children) == 1 else listed)
            body = [Call(at, end, self.lower(name), [Build(at, end, keys, values)])]
        else:
            body = [attribute(spelling, *pair) for pair in zip(keys, values, strict=True)]
            body += children
        # An element escapes its content, so it carries no taint onwards.
        return Block(at, end, [*body, Op(at, end, Operator.NUMBER, ())])

    on_jsx_self_closing_element = on_jsx_element


def attribute(tag: str, key: Key, value: Instruction) -> Instruction:
    """The effect of an attribute that a template computes."""
    if not isinstance(key, str) or isinstance(value, Const):
        return value
    at, end = value.at, value.end
    page = Name(at, at, "Markup")
    if key in _HTML:
        html = value if key == "innerHTML" else Load(at, end, value, "__html")
        return Store(at, end, page, "html", html)
    return Store(at, end, Load(at, at, page, tag), key.lower(), value) if key in _ACTIVE else value
