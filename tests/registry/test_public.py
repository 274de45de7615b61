"""A public configuration: its secrets, and signing in."""

import re

import environ
import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import User
from django.core.cache import cache
from django.test import Client

from registry import public
from registry.installation import prepare

SECRETS = {
    "SECRET_KEY": "0123456789" * 5,
    "EMAIL_URL": "consolemail://",
    "DEFAULT_FROM_EMAIL": "atlas@example.org",
    "ADMIN_EMAIL": "Admin@example.org",
}
PASSWORD = "a long test password"


@pytest.mark.parametrize(
    ("change", "causes"),
    [
        (dict.fromkeys(SECRETS, ""), [f"Set {name}" for name in SECRETS]),
        ({"SECRET_KEY": "short", "DEBUG": "1"}, ["SECRET_KEY is too weak", "Unset DEBUG"]),
    ],
)
def test_it_refuses_to_start_without_its_secrets(atlas, change, causes):
    atlas.variables |= SECRETS | {"SITE_URL": "https://atlas.example.org"} | change
    for command in (["serve", "--port", "0"], ["worker", "fit"]):
        refusal = atlas.run(*command, expect=1).stderr
        assert all(cause in refusal for cause in causes)


@pytest.fixture
def browser(registry, settings):
    (env := environ.Env()).ENVIRON = SECRETS
    for name, value in public.settings(env, "https://testserver").items():
        setattr(settings, name, value)
    settings.PUBLIC = True
    settings.ADMIN_EMAIL = SECRETS["ADMIN_EMAIL"]
    cache.clear()
    return Client(**{"wsgi.url_scheme": "https"})


def link(mail):
    return re.search(r"https://testserver\S*/accounts/\S+", mail.body)[0]


def sign_in(browser, name, password=PASSWORD):
    reply = browser.post("/accounts/login/", {"login": name, "password": password}, secure=True)
    return browser.get("/submissions/", secure=True).status_code == 200, reply.text


def test_an_account_works_only_once_its_address_is_confirmed(browser, mailoutbox):
    account = {
        "username": "new",
        "email": "new@example.org",
        "password1": PASSWORD,
        "password2": PASSWORD,
    }
    browser.post("/accounts/signup/", account, secure=True)
    assert not sign_in(browser, "new")[0]
    browser.post(link(mailoutbox[0]), secure=True)
    assert sign_in(browser, "new")[0]


@pytest.mark.slow
def test_the_first_admin_has_no_password_until_it_asks_for_one_by_mail(
    browser, mailoutbox, settings
):
    assert not prepare().has_usable_password()
    browser.post("/accounts/password/reset/", {"email": "admin@example.org"}, secure=True)
    form = browser.get(link(mailoutbox[0]), secure=True).url
    browser.post(form, {"password1": PASSWORD, "password2": PASSWORD}, secure=True)
    assert sign_in(browser, "admin")[0]


def test_five_wrong_passwords_lock_a_name_on_the_admins_door_too(browser):
    user = User.objects.create_superuser("someone", "someone@example.org", PASSWORD)
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    for _ in range(5):
        sign_in(browser, "someone", "wrong")
    is_in, page = sign_in(browser, "someone")
    assert (is_in, "Too many failed login attempts" in page) == (False, True)
    browser.post("/admin/login/", {"username": "someone", "password": PASSWORD}, secure=True)
    assert browser.get("/admin/", secure=True).status_code == 302
