import pytest
from django.forms import model_to_dict

from spoofleague.leagues import keys
from spoofleague.leagues.models import Key


@pytest.mark.postgresql
def test_a_key_with_its_member_and_league_is_read_as_the_orm_would(crew, django_assert_num_queries):
    def values(key):
        rows = (key, key.member, key.member.league)
        return [repr(model_to_dict(row)) for row in rows]

    secret = keys.make_device_key(crew.member, "iPhone", [crew.owner.pk, crew.owner.pk])
    with django_assert_num_queries(1):
        found = values(keys.find_key(secret, Key.Kind.DEVICE))
    assert found == values(Key.objects.get(digest=keys.digest_of(secret)))
