"""The library of methods to compare with. The JSON files here are written by training/build_references.py."""

from ofl_evals.references.building import reference_from
from ofl_evals.references.layout import MethodMap
from ofl_evals.references.store import all_methods, all_references, find_method, find_reference, library, load_reference
from ofl_evals.references.types import Method, Reference

__all__ = [
    "Method",
    "MethodMap",
    "Reference",
    "all_methods",
    "all_references",
    "find_method",
    "find_reference",
    "library",
    "load_reference",
    "reference_from",
]
