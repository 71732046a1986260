"""The referee's options, as fields of a form."""

from typing import Any

from django import forms

from combat.rulesets.rulebook import Choice, Rulebook
from tabletop.refusals import Refusal


def _option_field(words: str | Choice) -> forms.Field:
    if isinstance(words, str):
        return forms.BooleanField(label=words, required=False)
    values = {str(value): value for value in words.values}
    return forms.TypedChoiceField(
        label=words.label, help_text=words.hint, choices=words.values.items(), coerce=values.get, required=False
    )


class OptionsForm(forms.Form):
    """The referee's options of one ruleset."""

    with_options = forms.BooleanField(initial=True, required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, book: Rulebook, options: Any = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.book, self._options = book, book.plain_options(options)
        self.initial.update(self._options)
        self.fields |= {name: _option_field(words) for name, words in book.options.items()}

    def refuse(self, refusal: Refusal) -> None:
        self.add_error(None, forms.ValidationError([problem.message for problem in refusal.problems]))

    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.book.options]

    def chosen_options(self) -> dict[str, Any]:
        """An unticked box sends nothing, so the options are changed only by a request that shows it knows of them."""
        chosen = {name: value for name in self.book.options if (value := self.cleaned_data[name]) != ""}
        sent = self.cleaned_data["with_options"] or any(name in self.data for name in chosen)
        return self._options | (chosen if sent else {})
