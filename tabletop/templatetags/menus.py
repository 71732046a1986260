"""The inside of every form's menus. Django renders two templates for each option, which is most of a page's time."""

from functools import lru_cache
from itertools import starmap
from typing import Any

from django import template
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def options(groups: list[tuple[str | None, list[dict[str, Any]], int]]) -> SafeString:
    return format_html_join("\n", "{}", ((_group(name, members),) for name, members, _ in groups))


@lru_cache(maxsize=4096, typed=True)  # By type, since safe text equals the same text that is still to be escaped.
def _option(value: Any, attrs: str, label: Any) -> SafeString:
    """A page may have the same long menu dozens of times."""
    return format_html('<option value="{}"{}>{}</option>', value, attrs, label)


def _group(name: str | None, members: list[dict[str, Any]]) -> SafeString:
    rows = ((each["value"], flatatt(each["attrs"]) if each["attrs"] else "", each["label"]) for each in members)
    html = SafeString("\n".join(starmap(_option, rows)))
    return format_html('<optgroup label="{}">{}</optgroup>', name, html) if name else html
