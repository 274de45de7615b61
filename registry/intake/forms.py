"""The forms of a submission, apart from its facts and its annotations."""

from typing import Any

from django import forms
from django.utils.text import slugify

from registry.catalog.models import Corpus
from registry.intake.models import Ethics, Kind, Submission

ACCESS_LABELS = {
    "audio_access": "Who may listen to the audio",
    "table_access": "Who may see and download the rows: labels, speakers, transcripts and features",
    "agreement": "Terms that people must accept when they ask for access",
}
ACCESS_WIDGETS = {
    "audio_access": forms.RadioSelect,
    "table_access": forms.RadioSelect,
    "agreement": forms.Textarea({"rows": 4}),
}


class StartForm(forms.Form):
    name = forms.CharField(max_length=120, help_text="The short name that people cite.")
    kind = forms.ChoiceField(choices=Kind, initial=Kind.AUDIO)

    def free_slug(self) -> str:
        """From the name; with a number if a corpus has that address."""
        stem = slugify(self.cleaned_data["name"])[:50].strip("-_") or "corpus"
        taken = set(Corpus.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
        options = [stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2))]
        return next(slug for slug in options if slug not in taken)


class TermsForm(forms.ModelForm[Submission]):
    ethics = forms.ChoiceField(
        label="Ethics approval", choices=Ethics, widget=forms.RadioSelect, required=False
    )
    note = forms.CharField(
        label="A note for the reviewers",
        max_length=5000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    class Meta:
        model = Submission
        fields = (*ACCESS_LABELS, "may_share", "has_consent", "ethics")
        widgets = ACCESS_WIDGETS
        labels = ACCESS_LABELS | {
            "may_share": "I have the right to share this data on these terms",
            "has_consent": "The speakers consented to this use, or the law requires no consent",
        }

    def __init__(self, submission: Submission, data: Any) -> None:
        super().__init__(data, initial=vars(submission), label_suffix="")
        if submission.kind != Kind.AUDIO:
            del self.fields["audio_access"]
        if not submission.has_data:
            self.fields = {"note": self.fields["note"]}


class AccessForm(forms.ModelForm[Corpus]):
    class Meta:
        model = Corpus
        fields = tuple(ACCESS_LABELS)
        widgets = ACCESS_WIDGETS
        labels = ACCESS_LABELS


class WithdrawalForm(forms.Form):
    reason = forms.CharField(
        max_length=2000,
        widget=forms.Textarea({"rows": 2}),
        help_text="It is shown in place of the corpus.",
    )
    remove_audio = forms.BooleanField(
        label="Also delete the audio from the server. This cannot be undone", required=False
    )


class RequestForm(forms.Form):
    purpose = forms.CharField(
        label="Who are you, and what do you need it for?",
        max_length=3000,
        widget=forms.Textarea({"rows": 4}),
    )
    accept = forms.BooleanField(label="I accept these terms")
