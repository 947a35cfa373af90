from django.urls import path

from spoofleague.announcements import api, views

pages = [
    path("webhooks/", views.webhooks, name="webhooks"),
    path("webhooks/<int:webhook_id>/remove/", views.remove, name="remove_webhook"),
    path("webhooks/<int:webhook_id>/test/", views.test, name="test_webhook"),
]
routes = [
    path("webhooks/", api.Webhooks.as_view(), name="api_webhooks"),
    path("webhooks/<int:webhook_id>/", api.OneWebhook.as_view(), name="api_webhook"),
    path("webhooks/<int:webhook_id>/deliveries/", api.Deliveries.as_view(), name="api_deliveries"),
    path("webhooks/<int:webhook_id>/test/", api.SendTest.as_view(), name="api_test_webhook"),
]
