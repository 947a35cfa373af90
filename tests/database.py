from django.apps import apps


def everything_stored():
    return str([list(model.objects.values()) for model in apps.get_models()])
