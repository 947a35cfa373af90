from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from spoofleague.announcements.models import ENDPOINT_LENGTH, PUSH_KEY_LENGTH
from spoofleague.announcements.push import protocol
from spoofleague.api.base import LeagueRoute, parse
from spoofleague.api.permissions import Members, key_of
from standings.notices import services


class PushKeySerializer(serializers.Serializer[dict[str, str]]):
    public_key = serializers.CharField(help_text="For the browser's `applicationServerKey`.")


class SubscriptionKeysSerializer(serializers.Serializer[dict[str, str]]):
    p256dh = serializers.CharField(max_length=PUSH_KEY_LENGTH, help_text="65 bytes, in base64url.")
    auth = serializers.CharField(max_length=PUSH_KEY_LENGTH, help_text="16 bytes, in base64url.")


class EndpointSerializer(serializers.Serializer[dict[str, str]]):
    endpoint = serializers.CharField(max_length=ENDPOINT_LENGTH, help_text="At the push service.")


class SubscriptionSerializer(EndpointSerializer):
    keys = SubscriptionKeysSerializer(write_only=True)
    expirationTime = serializers.FloatField(
        required=False, allow_null=True, help_text="As the browser gives it. It is not used."
    )


class Subscriptions(LeagueRoute):
    permission_classes = [Members]
    serializer_class = PushKeySerializer

    def get(self, request: Request) -> Response:
        """Read the server's public key for Web Push."""
        return Response({"public_key": protocol.public_key()})

    @extend_schema(request=SubscriptionSerializer, responses={201: EndpointSerializer})
    def post(self, request: Request) -> Response:
        """Turn notices on.

        Send a browser's `PushSubscription` as JSON. It hears of kings and champions, and when the
        member who asks becomes the heir. It ends with the sign-in or the token that made it.
        """
        sent = parse(SubscriptionSerializer, request.data)
        subscription = services.subscribe(key_of(request), sent["endpoint"], **sent["keys"])
        return Response({"endpoint": subscription.endpoint}, status=201)

    @extend_schema(request=SubscriptionSerializer, responses={204: None})
    def delete(self, request: Request) -> Response:
        """Turn notices off.

        Send the subscription, or only its `endpoint`, to end that one. With no body, all that this
        sign-in or token has made are ended. One that has ended already is no error.
        """
        names_one = any(field != "dry_run" for field in request.data)
        sent = parse(EndpointSerializer, request.data) if names_one else {}
        services.unsubscribe(key_of(request), sent.get("endpoint"))
        return Response(status=204)
