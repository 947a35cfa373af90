"""The OpenAPI schema, and a page to browse it that needs no other site."""

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.permissions import AllowAny

schema = SpectacularJSONAPIView.as_view(authentication_classes=(), permission_classes=[AllowAny])


@csp_update({"img-src": ["data:"]})  # Swagger UI's icons
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "web/api_reference.html")
