def by_email(conn, email):
    return conn.execute("SELECT * FROM users WHERE email = ?", (email,)).fetchone()


def all_users(conn):
    return conn.execute("SELECT id, email, role FROM users ORDER BY email").fetchall()


def set_role(conn, user_id, role):
    conn.execute("UPDATE users SET role = ? WHERE id = ?", (role, user_id))


def set_reset_code(conn, email, code):
    conn.execute("UPDATE users SET reset_code = ? WHERE email = ?", (code, email))
