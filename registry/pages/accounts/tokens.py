"""A person's token for the API."""

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from rest_framework.authtoken.models import Token

from registry.pages.common import SignedIn


@login_required
@never_cache
def token(request: SignedIn) -> HttpResponse:
    tokens, created = Token.objects.filter(user=request.user), None
    if request.method == "POST":
        with transaction.atomic():
            tokens.delete()
            if request.POST.get("action") == "create":
                created = Token.objects.create(user=request.user)
    return render(request, "token.html", {"created": created, "token": tokens.first()})
