"""What a model's annotations say of the shape that its data should have."""

from functools import cache
from typing import Annotated, Any, TypeGuard, get_args, get_origin

from pydantic import BaseModel, TypeAdapter

from solo_gm.datafiles.loading import keys_of


def bare(annotation: Any) -> Any:
    """Without its constraints, or the None that it may also be."""
    while get_origin(annotation) is Annotated or type(None) in get_args(annotation):
        annotation = get_args(annotation)[0]
    return annotation


def is_model(annotation: Any) -> TypeGuard[type[BaseModel]]:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)


def could_be(model: type[BaseModel], key: str, value: object) -> bool:
    """Whether the value has the shape that the key has in that model."""
    kind = get_origin(bare(model.model_fields[key].annotation))
    return isinstance(value, dict) if kind is dict else True


def example_of(annotation: Any) -> str:
    """Of a table or a list of them: such as [{ to = ..., way = ... }]."""
    if get_origin(annotation) is list:
        return (entry := example_of(get_args(annotation)[0])) and f"[{entry}]"
    if not is_model(annotation):
        return ""
    needed = [name for name, field in annotation.model_fields.items() if field.is_required()]
    return f"{{ {', '.join(f'{name} = ...' for name in needed or ['text'])} }}"


def blank_of(annotation: Any) -> Any:
    annotation = bare(annotation)
    if is_model(annotation):
        fields = annotation.model_fields.items()
        blanks = {name: blank_of(field.annotation) for name, field in fields if field.is_required()}
        return annotation.model_construct(**blanks)
    kind = get_origin(annotation) or annotation
    return kind() if kind in (list, dict, tuple, int, bool) else ""


@cache
def adapter_of(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)


@cache
def field_adapter(model: type[BaseModel], name: str) -> TypeAdapter[Any]:
    return TypeAdapter(model.model_fields[name].rebuild_annotation())


@cache
def all_keys(model: type[BaseModel]) -> set[str]:
    return keys_of(model)
