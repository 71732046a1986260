"""`traveller operator`, which opens the admin to an account."""

from pathlib import Path

import click

from traveller.datadir import data_option


@click.command()
@click.argument("name")
@data_option
def operator(name: str, data: Path | None) -> None:
    """Let an account into /admin/. A new one is made if need be."""
    from traveller.launcher import prepare

    prepare(data)
    from traveller.accounts.forms import SignUpForm
    from traveller.accounts.models import Account

    account = Account.objects.filter(username__iexact=name).first()
    if account is None:
        password = click.prompt(f"A password for the new account {name}", hide_input=True, confirmation_prompt=True)
        form = SignUpForm({"username": name, "password1": password, "password2": password})
        if not form.is_valid():
            raise click.ClickException(" ".join(str(error) for errors in form.errors.values() for error in errors))
        account = form.save()
    Account.objects.filter(pk=account.pk).update(is_staff=True, is_superuser=True, is_active=True)
    click.echo(f"{account} is an operator, and can open /admin/ after signing in.")
