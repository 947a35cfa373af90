from typing import Any

from django.db.backends.postgresql import base
from psycopg.pq import TransactionStatus


class DatabaseWrapper(base.DatabaseWrapper):
    def chunked_cursor(self) -> Any:
        """`iterator()` streams only inside a transaction. Outside one, it fetches every row.

        Between transactions a pooler may change the connection, and the cursor would be lost.
        """
        self.ensure_connection()
        is_idle = self.connection.info.transaction_status == TransactionStatus.IDLE
        if is_idle and not self.in_atomic_block:
            return self.cursor()
        return super().chunked_cursor()
