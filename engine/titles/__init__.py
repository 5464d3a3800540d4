"""One folder a title: components.toml, rules.toml, and its own steps as code. Adding the folder adds the title."""

from engine.box.catalogue import answers, components_text, find, load, module_in, module_name, names

__all__ = ["answers", "components_text", "find", "load", "module_in", "module_name", "names"]
