import re
import unicodedata

from django import forms


class ApprovalForm(forms.Form):
    code = forms.CharField(
        max_length=20, error_messages={"required": "Type the code that the new phone shows."}
    )
    member = forms.IntegerField(error_messages={"required": "Choose which member they are."})

    def clean_code(self) -> str:
        """A keyboard may have digits of its own, and people put spaces in."""
        digits = re.findall(r"\d", self.cleaned_data["code"])
        return "".join(str(unicodedata.digit(digit)) for digit in digits)
