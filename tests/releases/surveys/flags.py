"""Every command of `turntable`, with its arguments and flags."""

from enum import EnumType

from typer.main import get_command

from bot.cli.app import app


def survey(release, subjects):
    return dict(commands_in(get_command(app), "turntable"))


def commands_in(command, name):
    yield name, list(parameters(command))
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands_in(inner, f"{name} {word}")


def parameters(command):
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        spellings = [f"argument {arguments.index(each) + 1}"] if each in arguments else each.opts
        for name in spellings:
            yield from (f"{name} {fact}" for fact in values(each))
        if each.required:
            yield f"needs {spellings[0]}"


def values(parameter):
    kind = parameter.type_descriptor.annotation
    if getattr(parameter, "is_flag", False):
        yield "is a switch"
    elif isinstance(kind, EnumType):
        yield from (f"may be {choice.value}" for choice in kind)
    else:
        yield "takes a value"
    if parameter.multiple or parameter.nargs == -1:
        yield "is repeated"
    if parameter.default:
        yield f"is {parameter.default} by default"
