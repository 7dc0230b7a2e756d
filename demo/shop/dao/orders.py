def get_order(conn, order_id):
    return conn.execute("SELECT * FROM orders WHERE id = ?", (order_id,)).fetchone()


def find_orders(conn, user_id, recipient):
    sql = "SELECT * FROM orders WHERE user_id = ?"
    if recipient:
        sql += f" AND recipient = '{recipient}'"
    return conn.execute(sql, (user_id,)).fetchall()


def place_order(conn, user_id, recipient, total_cents):
    sql = "INSERT INTO orders (user_id, recipient, total_cents) VALUES (?, ?, ?)"
    return conn.execute(sql, (user_id, recipient, total_cents)).lastrowid


def set_status(conn, order_id, status):
    conn.execute("UPDATE orders SET status = ? WHERE id = ?", (status, order_id))
