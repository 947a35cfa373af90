"""What every form on the site shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm, Form
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from spoofleague.web.refusals import Conflict


class Renderer(TemplatesSetting):
    field_template_name = "web/field.html"


class EditForm(Form):
    """Remembers what it showed, so that a page left open does not undo newer changes."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.show_hidden_initial = not self.data or self.add_initial_prefix(name) in self.data

    def changes(self) -> dict[str, Any]:
        """The fields that this person changed."""
        return {name: self.cleaned_data[name] for name in self.changed_data}


def posted(request: HttpRequest) -> QueryDict | None:
    """The data for a form, which stays unbound until it is sent."""
    return request.POST if request.method == "POST" else None


def form_page(request: HttpRequest, template: str, form: BaseForm, **context: Any) -> HttpResponse:
    return render(request, template, {"form": form, **context}, status=400 if form.errors else 200)


@contextmanager
def reporting_to(form: BaseForm) -> Iterator[None]:
    """Show a refused write on the form, beside what was typed."""
    try:
        yield
    except ValidationError as error:
        for field, problems in error.update_error_dict({}).items():
            form.add_error(field if field in form.fields else None, ValidationError(problems))
    except Conflict as conflict:
        form.add_error(None, str(conflict))


@contextmanager
def flashing(request: HttpRequest, done: str = "") -> Iterator[None]:
    """For a one-tap action: say on the next page that it was done, or why not."""
    try:
        yield
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
    except Conflict as conflict:
        messages.error(request, str(conflict))
    else:
        if done:
            messages.success(request, done)
