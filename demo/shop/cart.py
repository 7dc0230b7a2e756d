import base64
import json
import pickle


class Cart:
    def __init__(self, quantities=None):
        self.quantities = quantities or {}

    def add(self, product_id, quantity):
        self.quantities[product_id] = self.quantities.get(product_id, 0) + quantity

    def to_cookie(self):
        return base64.b64encode(pickle.dumps(self.quantities)).decode()


def cart_from_cookie(cookie):
    if not cookie:
        return Cart()
    return Cart(pickle.loads(base64.b64decode(cookie)))


def wishlist_from_cookie(cookie):
    return json.loads(base64.b64decode(cookie)) if cookie else []
