from tests.standings.sharing.conftest import no_machine_fonts  # noqa: F401
