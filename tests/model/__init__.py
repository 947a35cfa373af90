import pytest

for steps in ("duplicate", "game", "import", "newcomer", "owner"):
    pytest.register_assert_rewrite(f"{__name__}.{steps}_steps")
pytest.register_assert_rewrite(f"{__name__}.comparing", f"{__name__}.site")
