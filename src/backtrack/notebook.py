"""How a value draws itself in a notebook without importing its drawing.

A package names the function that draws its values, in its `__init__`. Python runs that file before any module of the
package, so the name is known however a value was made, even by unpickling. The function is imported on first use.
"""

_drawings: dict[str, str] = {}


def register_drawing(package: str, function: str) -> None:
    """Name the `module:function` that gives the HTML for any `Drawable` class of this package."""
    _drawings[package] = function


class Drawable:
    """The base of a value that a notebook shows as a picture."""

    def _repr_html_(self) -> str | None:
        from pkgutil import resolve_name

        for cls in type(self).__mro__:  # A user's subclass is in another package, but is drawn like its base.
            for package, function in _drawings.items():
                if cls.__module__.startswith(f"{package}."):
                    return resolve_name(function)(self)
        return None
