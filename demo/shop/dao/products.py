ORDERINGS = {"name": "name", "price": "price_cents", "newest": "added_at DESC"}
PAGE_SIZE = 20


def search(conn, text, ordering, page):
    column = ORDERINGS.get(ordering, "name")
    sql = f"SELECT * FROM products WHERE name LIKE ? ORDER BY {column}"
    sql += f" LIMIT {PAGE_SIZE} OFFSET {int(page) * PAGE_SIZE}"
    return conn.execute(sql, (f"%{text}%",)).fetchall()


def get_product(conn, product_id):
    return conn.execute("SELECT * FROM products WHERE id = ?", (product_id,)).fetchone()


def set_price(conn, product_id, price_cents):
    conn.execute("UPDATE products SET price_cents = ? WHERE id = ?", (price_cents, product_id))


def reviews_of(conn, product_id):
    return conn.execute("SELECT * FROM reviews WHERE product_id = ?", (product_id,)).fetchall()


def add_review(conn, product_id, user_id, body):
    conn.execute("INSERT INTO reviews VALUES (?, ?, ?)", (product_id, user_id, body))
