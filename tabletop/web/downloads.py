"""Answers that a browser saves as files."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(content: str | bytes, name: str, extension: str, kind: str, unnamed: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name) or unnamed}.{extension}")
    return HttpResponse(content, content_type=kind, headers={"Content-Disposition": disposition})
