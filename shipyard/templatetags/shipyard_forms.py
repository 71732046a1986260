"""Inputs for the draft in a template's context. `row` is the path of the record that they belong to, if any."""

from typing import Any

from django import forms, template
from django.forms.utils import flatatt
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from shipyard.pages.choices import CHOICES
from shipyard.pages.drafts import join
from shipyard.pages.shapes import Leaf

register = template.Library()


def _find(context: Context, name: str) -> tuple[str, Any, Any]:
    path = join(context.get("row") or "", name)
    shape, held = context["draft"].at(path)
    return path, shape, held


def _select(path: str, choices: str, chosen: str, leads: bool = False) -> SafeString:
    options = ((value, " selected" * (str(value) == chosen), words) for value, words in CHOICES[choices].items())
    listed = format_html_join("", '<option value="{}"{}>{}</option>', options)
    return format_html("<select{}>{}</select>", flatatt({"name": path, "data-leads": leads and chosen}), listed)


def _input(path: str, leaf: Leaf, typed: str, placeholder: str) -> SafeString:
    attributes: dict[str, Any] = {"name": path, "value": typed, "placeholder": placeholder or None}
    if isinstance(leaf.field, forms.IntegerField):
        whole = not isinstance(leaf.field, forms.DecimalField)
        attributes |= {"type": "number", "min": leaf.field.min_value, "max": leaf.field.max_value}
        attributes |= {"inputmode": "numeric"} if whole else {"inputmode": "decimal", "step": "any"}
    else:
        attributes["maxlength"] = getattr(leaf.field, "max_length", None)
    return format_html("<input{}>", flatatt(attributes))


@register.simple_tag(takes_context=True)
def field(
    context: Context, name: str, label: str, choices: str = "", blank: str = "", wide: bool = False
) -> SafeString:
    """`blank` says what an empty input means."""
    path, leaf, typed = _find(context, name)
    if isinstance(leaf.field, forms.BooleanField):
        box = flatatt({"type": "checkbox", "name": path, "checked": bool(typed)})
        return format_html('<label class="tick" data-path="{}"><input{}>{}</label>', path, box, label)
    control = _select(path, choices, typed) if choices else _input(path, leaf, typed, blank)
    return format_html(
        '<label class="field{}" data-path="{}"><span>{}</span>{}</label>', " double" * wide, path, label, control
    )


@register.simple_tag(takes_context=True)
def ticks(context: Context, name: str, legend: str, choices: str, only: Any = None) -> SafeString:
    """A box for each of several choices, or for `only` some of them."""
    path, _, typed = _find(context, name)
    offered = {value: words for value, words in CHOICES[choices].items() if only is None or value in only}
    boxes = format_html_join(
        "",
        '<label class="tick" data-path="{0}.{1}"><input type="checkbox" name="{0}" value="{1}"{2}>{3}</label>',
        ((path, value, " checked" * (value in typed), words) for value, words in offered.items()),
    )
    return format_html('<fieldset class="ticks" data-path="{}"><legend>{}</legend>{}</fieldset>', path, legend, boxes)


@register.simple_tag(takes_context=True)
def slots(context: Context, name: str, label: str, choices: str) -> SafeString:
    """A drop-down list for each place in a short list."""
    path, leaf, typed = _find(context, name)
    places = enumerate((typed + [""] * leaf.field.most)[: leaf.field.most], start=1)
    return format_html_join(
        "",
        '<label class="field"><span>{} {}</span>{}</label>',
        ((label, number, _select(path, choices, chosen, leads=number == 1)) for number, chosen in places),
    )


@register.simple_tag(takes_context=True)
def rows(context: Context, name: str) -> list[str]:
    """The path of each row of a list."""
    path, _, typed = _find(context, name)
    return [join(path, index) for index in range(len(typed))]


@register.simple_tag(takes_context=True)
def typed(context: Context, name: str) -> Any:
    return _find(context, name)[2]
