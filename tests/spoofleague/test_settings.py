"""What the environment's variables turn into."""

import runpy
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured

from spoofleague.serving import container


@pytest.fixture
def read(monkeypatch):
    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(container.__file__.replace("serving/container.py", "settings.py"))

    monkeypatch.setattr("spoofleague.serving.installation.release", lambda _: "")
    return read


@pytest.mark.parametrize(("word", "value"), [("", None), ("True", True), ("false", False)])
def test_sign_up_has_three_states(read, word, value):
    assert read(SPOOFLEAGUE_OPEN_SIGNUP=word)["OPEN_SIGNUP"] is value


def test_an_empty_variable_leaves_the_rate_limits_on(read):
    assert read(SPOOFLEAGUE_RATE_LIMITS="")["RATE_LIMITS"]


@pytest.mark.parametrize(
    ("name", "slip"),
    [
        ("SPOOFLEAGUE_RATE_LIMITS", "ture"),
        ("SPOOFLEAGUE_CLIENT_IP_HEADER", "HTTP_X_REAL_IP"),
        ("SPOOFLEAGUE_BACKUP_DIR", "backups"),
        ("SPOOFLEAGUE_BACKUP_DIR", "~nobody-at-all/backups"),
    ],
)
def test_a_slip_is_refused_by_name(read, name, slip):
    with pytest.raises(ImproperlyConfigured, match=f"{name} must be.*{slip}"):
        read(**{name: slip})


def test_the_backup_folder_may_be_under_home_and_is_not_made_by_reading_it(read, tmp_path):
    folder = read(HOME=str(tmp_path), SPOOFLEAGUE_BACKUP_DIR="~/spoof/")["BACKUP_DIR"]
    assert folder == tmp_path / "spoof"
    assert not folder.exists()


def test_hsts_binds_the_sites_own_host_and_no_other(read, client, settings):
    for name, value in read(SPOOFLEAGUE_URL="https://example.org").items():
        if name.startswith("SECURE_") or name == "HTTPS":
            setattr(settings, name, value)
    assert client.get("/offline/")["Strict-Transport-Security"] == "max-age=31536000"


def test_the_image_refuses_to_keep_leagues_where_they_would_be_lost(read, monkeypatch, tmp_path):
    mounts, became = ["/", f"{tmp_path}/dat", f"{tmp_path}/data/backups"], []
    monkeypatch.setattr(
        "psutil.disk_partitions", lambda all: [SimpleNamespace(mountpoint=m) for m in mounts]
    )
    monkeypatch.setattr(container, "leave_root", lambda user, _: became.append(user))
    image = {"SPOOFLEAGUE_IMAGE_USER": "1000", "SPOOFLEAGUE_DATA_DIR": f"{tmp_path}/data"}
    with pytest.raises(ImproperlyConfigured, match=r"not on a volume.*--volume spoofleague:"):
        read(**image, DATABASE_URL="")
    read(**image, DATABASE_URL="postgresql://db/spoof")
    mounts.append(f"{tmp_path}/data")
    read(**image, DATABASE_URL="")
    assert became == [1000, 1000]
    with pytest.raises(ImproperlyConfigured, match="every backup would be lost"):
        read(SPOOFLEAGUE_BACKUP_DIR=f"{tmp_path}/elsewhere")


def test_a_backup_folder_that_the_data_folder_links_to_is_its_own(read, tmp_path):
    data, disk = tmp_path / "data", tmp_path / "disk"
    data.mkdir()
    disk.mkdir()
    (data / "backups").symlink_to(disk)
    given = read(SPOOFLEAGUE_DATA_DIR=str(data), SPOOFLEAGUE_BACKUP_DIR=str(disk))
    assert given["BACKUP_DIR"] is None
