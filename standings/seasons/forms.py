from django import forms

from spoofleague.leagues.text import NAME_LENGTH
from spoofleague.web.forms import EditForm


def _day_field(label: str) -> forms.DateField:
    return forms.DateField(
        label=label,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        error_messages={"invalid": "Give a day such as 2026-03-04."},
    )


class SeasonForm(EditForm):
    name = forms.CharField(
        widget=forms.TextInput({"maxlength": NAME_LENGTH, "placeholder": "Winter Cup"})
    )
    start = _day_field("First day")
    end = _day_field("Last day")
