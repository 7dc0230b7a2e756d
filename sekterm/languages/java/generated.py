"""Members that the compiler or an annotation processor writes: records, enums and Lombok."""

import re
from collections.abc import Collection, Iterator, Sequence

from sekterm.ir.instructions import (
    CALLABLE,
    CONSTRUCTOR,
    SPREAD_NAMED,
    Body,
    Build,
    Call,
    Class,
    Concat,
    Const,
    Field,
    Function,
    Instruction,
    Load,
    Member,
    Name,
    Op,
    Operator,
    Parameter,
    Return,
    Store,
)
from sekterm.languages.forms import applied_name, dotted
from sekterm.languages.java.expressions import component_getter
from sekterm.languages.java.names import imported

_PLACEHOLDER = re.compile(r"\$\{\s*(\w+)([\w.]*)[^}]*\}")
_LOGGERS = {
    "Slf4j": "org.slf4j.Logger",
    "Log": "java.util.logging.Logger",
    "Log4j": "org.apache.log4j.Logger",
    "Log4j2": "org.apache.logging.log4j.Logger",
    "CommonsLog": "org.apache.commons.logging.Log",
}


def annotation_names(decorators: Body) -> set[str]:
    return set(map(applied_name, decorators))


def _this(place: Instruction) -> Name:
    return Name(place.at, place.end, "this")


def _method(place: Instruction, name: str, fields: Sequence[Field], *body: Instruction) -> Function:
    """A method that stores a parameter in each of the fields, and then runs `body`."""
    parameters = [Parameter(f.at, f.end, f.name, f.type) for f in fields]
    return Function(place.at, place.end, name, parameters, [*_stores(fields), *body], "this")


def _static(place: Instruction, name: str, result: Instruction, *names: str) -> Function:
    at, end = place.at, place.end
    parameters = [Parameter(at, end, each) for each in names]
    return Function(at, end, name, parameters, [Return(at, end, result)], member=Member.STATIC)


def _stores(fields: Sequence[Field]) -> list[Instruction]:
    return [Store(f.at, f.end, _this(f), f.name, Name(f.at, f.end, f.name)) for f in fields]


def constructor(place: Instruction, fields: Sequence[Field]) -> Function:
    return _method(place, CONSTRUCTOR, fields)


def _getter(field: Field, name: str) -> Function:
    at, end = field.at, field.end
    getter = _method(field, name, (), Return(at, end, Load(at, end, _this(field), field.name)))
    getter.returns = [field.type] if field.type else ()
    return getter


def _setter(field: Field, name: str) -> Function:
    """It returns the receiver, as chained setters and builders do."""
    return _method(field, name, [field], Return(field.at, field.end, _this(field)))


def record_methods(place: Instruction, components: Sequence[Field]) -> Iterator[Function]:
    yield constructor(place, components)
    for position, component in enumerate(components):
        yield _getter(component, component.name)
        yield _getter(component, component_getter(position))


def enum_methods(place: Instruction, variable: str, constants: Sequence[str]) -> Iterator[Function]:
    at, end = place.at, place.end
    values = [Load(at, end, Name(at, end, variable), name) for name in constants]
    yield _static(place, "values", Build(at, end, [""] * len(values), values))
    if values:
        yield _static(place, "valueOf", Op(at, end, Operator.EITHER, values), "name")


def callable_through(method: Function, name: str = CALLABLE) -> Function:
    """Lets a library that takes a functional interface call the instance as it would a lambda."""
    at, end = method.at, method.end
    parameters = [Parameter(p.at, p.end, p.name) for p in method.parameters]
    args = [Name(p.at, p.end, p.name) for p in parameters]
    call = Call(at, end, Load(at, end, _this(method), method.name), args)
    return Function(at, end, name, parameters, [Return(at, end, call)], "this")


def lombok_logger(place: Instruction, marks: Collection[str]) -> Field | None:
    for mark, logger in _LOGGERS.items():
        if mark in marks:
            value = Call(place.at, place.at, imported(place.at, place.at, logger), (), new=True)
            return Field(place.at, place.at, "log", value=value)
    return None


def lombok_methods(
    place: Instruction, marks: set[str], fields: Sequence[Field], required: Sequence[Field]
) -> Iterator[Function]:
    """Accessors and constructors. `required` holds the final fields with no initial value."""
    for field in fields:
        wanted = marks | annotation_names(field.decorators)
        suffix = field.name[:1].upper() + field.name[1:]
        fluent = "Accessors" in wanted
        if wanted & {"Data", "Getter"} or "Value" in marks:
            names = [f"get{suffix}", *([field.name] if fluent else [])]
            yield from (_getter(field, name) for name in names)
        if wanted & {"Data", "Setter"}:
            names = [f"set{suffix}", *([field.name] if fluent else [])]
            yield from (_setter(field, name) for name in names)
        if "With" in wanted:
            yield _setter(field, f"with{suffix}")
    if marks & {"AllArgsConstructor", "Value"}:
        yield constructor(place, fields)
    if "RequiredArgsConstructor" in marks or ("Data" in marks and required):
        yield constructor(place, required)
    if "NoArgsConstructor" in marks:
        yield constructor(place, ())


def lombok_builder(
    place: Instruction, variable: str, fields: Sequence[Field]
) -> tuple[Class, Function]:
    """The builder's class, to be held by its name, and the static method that makes one."""
    at, end = place.at, place.end
    built = Build(at, end, [SPREAD_NAMED], [_this(place)], variable)
    methods = [_setter(field, field.name) for field in fields]
    methods.append(_method(place, "build", (), Return(at, end, built)))
    builder = Class(at, end, f"{variable}Builder", (), (), methods)
    return builder, _static(
        place, "builder", Call(at, end, Name(at, end, builder.name), (), new=True)
    )


def interpolations(decorators: Body, parameters: Sequence[Parameter]) -> list[Instruction]:
    """For a method with no body: an annotation's text with `${parameter}` filled in.

    The text is passed to the annotation's member `interpolate`, which a model can make a sink.
    """
    body: list[Instruction] = []
    for annotation in decorators:
        if not isinstance(annotation, Call):
            continue
        for text in _texts(annotation.args):
            at, end = text.at, text.end
            for match in _PLACEHOLDER.finditer(str(text.value)):
                if value := _placeholder(text, parameters, match[1], match[2]):
                    filled = Concat(at, end, [Const(at, end, match.string[: match.start()]), value])
                    callee = Load(at, end, annotation.callee, "interpolate")
                    body.append(Call(at, end, callee, [filled]))
    return body


def _texts(values: Body) -> Iterator[Const]:
    for value in values:
        if isinstance(value, Const):
            yield value
        elif isinstance(value, Concat | Build):
            yield from _texts(value.parts if isinstance(value, Concat) else value.values)


def _placeholder(
    place: Instruction, parameters: Sequence[Parameter], name: str, path: str
) -> Instruction | None:
    at, end = place.at, place.end
    keys = path.split(".")[1:]
    for parameter in parameters:
        calls = [each for each in parameter.decorators if isinstance(each, Call)]
        if name == parameter.name or any(t.value == name for c in calls for t in _texts(c.args)):
            break
    else:
        if len(parameters) != 1:
            return None
        parameter, keys = parameters[0], [name, *keys]
    return dotted(Name(at, end, parameter.name), keys)
