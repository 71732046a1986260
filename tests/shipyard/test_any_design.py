"""What holds for every design that can be written down, however absurd."""

from decimal import Decimal

import msgspec
from django.http import QueryDict
from django.template.loader import render_to_string
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec import inspect

from shipyard.pages.damage_boxes import damage_boxes
from shipyard.pages.design_notes import idle_fields, notes_on
from shipyard.pages.drafts import Draft
from shipyard.rules.crew import Crew
from shipyard.rules.design import Design
from shipyard.rules.fitting_out import profile_of
from shipyard.rules.posts import crew_sheet
from shipyard.rules.sheet import sheet_of
from tests.shipyard.yard import inputs


def _record(kind, fields):
    try:
        return kind(**fields)
    except ValueError:
        return None


def values(kind):
    match kind:
        case inspect.StructType(cls=record, fields=fields):
            parts = st.fixed_dictionaries({field.name: values(field.type) for field in fields})
            return parts.map(lambda chosen: _record(record, chosen)).filter(bool)
        case inspect.UnionType(types=(inner, _)):
            return st.none() | values(inner)
        case inspect.VarTupleType(item_type=item):
            return st.lists(values(item), max_size=2).map(tuple)
        case inspect.IntType(ge=least, le=most):
            return st.integers(least, min(most, least + 12)) | st.integers(least, most)
        case inspect.DecimalType():
            return st.decimals(0, 50, places=2) | st.decimals(0, 10**8, places=6)
        case inspect.StrType():
            return st.sampled_from("AJT")
        case inspect.EnumType(cls=choices) | inspect.LiteralType(values=choices):
            return st.sampled_from(list(choices))
    return st.booleans()


@settings(max_examples=120, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(values(inspect.type_info(Design)))
def test_it_is_worked_out_shown_and_fitted_out_and_survives_the_file_and_the_form(design):
    sheet = sheet_of(design)
    assert all(type(amount) is Decimal for line in sheet.lines for amount in (line.tons, line.price))
    assert (sheet.tons.used > design.tons) == any(problem.field == "tons" for problem in sheet.problems)
    assert profile_of(design).tons == design.tons
    assert damage_boxes(design)
    assert crew_sheet(Crew(), design).problems == ()
    context = {"design": design, "sheet": sheet, "notes": notes_on(design, sheet), "idle": list(idle_fields(design))}
    assert sheet.usp in render_to_string("shipyard/figures.html", context)

    assert msgspec.json.decode(msgspec.json.encode(design), type=Design) == design
    form = QueryDict(mutable=True)
    for name, text in inputs(Draft.of(design).typed):
        form.appendlist(name, text)
    assert Draft.posted(Design, form).read() == design
