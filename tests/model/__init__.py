import pytest

for module in ("comparing", "game_steps", "import_steps", "owner_steps", "site"):
    pytest.register_assert_rewrite(f"{__name__}.{module}")
