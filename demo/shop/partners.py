import requests
import yaml

from . import settings


def fetch_price_list(url):
    response = requests.get(url, timeout=10)
    return yaml.safe_load(response.text)


def track_parcel(number):
    response = requests.get(
        "https://carrier.example/v1/parcels",
        params={"number": number},
        headers={"Authorization": f"Bearer {settings.CARRIER_TOKEN}"},
        timeout=10,
    )
    return response.json()
