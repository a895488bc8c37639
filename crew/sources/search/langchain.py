"""The only module that imports langchain-community, which warns that it is being retired."""

import warnings
from importlib import import_module
from types import ModuleType


def community(module: str) -> ModuleType:
    warnings.filterwarnings("ignore", "`langchain-community` is being sunset")
    return import_module(f"langchain_community.{module}")
