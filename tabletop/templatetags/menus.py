"""The inside of every form's menus. Django renders two templates for each option, which is most of a page's time."""

from typing import Any

from django import template
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def options(groups: list[tuple[str | None, list[dict[str, Any]], int]]) -> SafeString:
    return format_html_join("\n", "{}", ((_group(name, members),) for name, members, _ in groups))


def _group(name: str | None, members: list[dict[str, Any]]) -> SafeString:
    rows = ((each["value"], flatatt(each["attrs"]) if each["attrs"] else "", each["label"]) for each in members)
    html = format_html_join("\n", '<option value="{}"{}>{}</option>', rows)
    return format_html('<optgroup label="{}">{}</optgroup>', name, html) if name else html
