import pytest

from sekterm.languages.java.imports import Imports
from tests.languages.layouts import layout_of

PUBLISHES = "<distributionManagement></distributionManagement>"


@pytest.mark.parametrize(
    ("builds", "path", "published"),
    [
        ({"pom.xml": PUBLISHES}, "src/kit/A.java", True),
        ({"pom.xml": PUBLISHES, "core/pom.xml": "<project/>"}, "core/src/A.java", True),
        ({"build.gradle.kts": 'plugins { id("maven-publish") }'}, "src/A.java", True),
        ({}, "src/A.java", False),
        ({"pom.xml": "<project/>"}, "src/com/example/A.java", True),
        ({"pom.xml": "<mainClass>A</mainClass>"}, "src/A.java", False),
        ({"pom.xml": "<modules>", "core/pom.xml": "<project/>"}, "core/src/A.java", False),
        ({"pom.xml": PUBLISHES}, "examples/shop/src/A.java", False),
        ({"pom.xml": PUBLISHES}, "src/kit/internal/A.java", False),
        ({"pom.xml": PUBLISHES, "web/pom.xml": "<packaging>war</packaging>"}, "web/A.java", False),
        ({"build.gradle": "id 'org.springframework.boot'\nid 'maven-publish'"}, "A.java", False),
    ],
)
def test_what_is_published(builds, path, published):
    layout = layout_of({path: "", **builds})
    assert Imports(layout).published(path) is published
