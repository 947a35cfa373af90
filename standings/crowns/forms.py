from django import forms

from spoofleague.leagues.text import NOTE_LENGTH


class NameKingForm(forms.Form):
    player = forms.IntegerField()
    reason = forms.CharField(
        max_length=NOTE_LENGTH, widget=forms.TextInput({"placeholder": "Lost the spoof-off"})
    )
