"""An answer in the API's own shape for an address that it does not have."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from tabletop.rules.ruleset import Problem
from tabletop.web.bodies import Errors


@csrf_exempt
def no_such_endpoint(request: HttpRequest) -> HttpResponse:
    # Django would redirect to add the slash, and most clients would then drop the body and method of a POST.
    advice = "/api/schema/ lists them all." if request.path.endswith("/") else "Every address ends with a slash."
    errors = Errors([Problem(f"The API has no such address. {advice}")])
    return HttpResponse(msgspec.json.encode(errors), status=404, content_type="application/json")
