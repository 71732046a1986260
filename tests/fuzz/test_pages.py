"""No form or query string brings a server error."""

from urllib.parse import quote, urlencode, urljoin

from bs4 import BeautifulSoup

from tests.fuzz.holdings import Holdings
from tests.fuzz.mangling import NUMERALS, WORDS, chances
from tests.plumbing.clients import new_client

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
PAGES = """
    /battles/new/ /battles/muster/ /challenges/{challenges}/ /scenarios/ /scenarios/{scenarios}/text/ /proving-ground/
    /campaigns/new/stars/ /campaigns/new/sea/ /campaigns/new/file/ /shipyard/ /shipyard/compare/ /shipyard/import/
    /shipyard/designs/{designs}/edit/ /shipyard/designs/{designs}/ /shipyard/designs/merchant/retrofit/
    /shipyard/designs/merchant/retrofit/do-it-yourself/ /shipyard/crews/{crews}/ /shipyard/fleets/{fleets}/
    /shipyard/vessels/{vessels}/edit/ /shipyard/vessels/import/ /account/sign-in/ /account/reset/ /notices/ /lobby/
"""


def filled_in(form):
    """What a browser would send."""
    fields = {}
    for field in form.select("input[name]:not([type=file]), textarea[name], select[name]"):
        if field.name == "select":
            chosen = field.select_one("option[selected]") or field.select_one("option")
            fields[field["name"]] = chosen.get("value", chosen.text) if chosen else ""
        elif field.get("type") not in ("checkbox", "radio"):
            fields[field["name"]] = field.get("value", field.text)
        elif field.has_attr("checked"):
            fields[field["name"]] = field.get("value", "on")
    return fields


def test_a_spoilt_form_is_taken_or_refused(target):
    holdings, failed, statuses = Holdings(target), [], set()
    with new_client(base_url=target.url, headers={"Authorization": f"Bearer {holdings.owner.token}"}) as client:
        for path in PAGES.format(**holdings.ids).split():
            forms = BeautifulSoup(client.get(path, follow_redirects=True).text, "html.parser")
            forms = [form for form in forms.select("main form") if "/delete/" not in form.get("action", "")]
            for chance in chances(path[:22], 2) if forms else ():
                form = chance.choice(forms)
                fields, buttons = filled_in(form), form.select("button[name]")
                fields |= {button["name"]: button.get("value", "") for button in chance.sample(buttons, bool(buttons))}
                names = [name for name in fields if name != "csrfmiddlewaretoken"] or ["page"]
                spoilt = {chance.choice(names): chance.choice(NUMERALS + WORDS) for _ in range(chance.choice((1, 3)))}
                text = urlencode(fields | spoilt, quote_via=quote, errors="surrogatepass")
                action = urljoin(path, form.get("action", ""))
                if form.get("method") == "post":
                    answer = client.post(action, content=text, headers=FORM, follow_redirects=True)
                else:
                    answer = client.get(f"{action.partition('?')[0]}?{text}")
                statuses.add(answer.status_code)
                if answer.status_code >= 500:
                    failed.append((action, spoilt))
    assert failed == []
    assert 403 not in statuses, "the forms did not get past the CSRF check"
