import pytest

from sekterm.matchers.templates import unescaped_outputs


@pytest.mark.parametrize(
    ("path", "text", "name"),
    [
        ("a.html", "{% for c in comments %}\n{{ c.text|trim|safe }}", "comments"),
        ("a.html", "{% autoescape off %}\n{{ bio }}{% endautoescape %}{{ name }}", "bio"),
        ("a.html", "{% for (id, name) in rows %}\n{{ name|safe }}", "rows"),
        ("a.ejs", "<% for (const [key, value] of pairs) { %>\n<%- value %>", "pairs"),
        ("a.twig", "{% set b = post.body %}\n{{ b|raw }}", "post"),
        ("a.ejs", "<% posts.forEach(function (p) { %>\n<%- p.body %>", "posts"),
        ("a.hbs", "{{#each posts}}\n{{{body_html}}}{{/each}}", "posts"),
        ("a.pug", "each p in posts\n  div!= p.body", "posts"),
        (
            "a.jsp",
            '<c:forEach items="${all}" var="p">\n<c:out value="${p}" escapeXml="false"/>',
            "all",
        ),
        ("a.html", '<li th:each="p : ${posts}">\n<p th:utext="${p.body}">', "posts"),
        ("a.blade.php", "@foreach ($posts as $p)\n{!! $p->body !!}", "posts"),
        ("a.vue", '<template>\n<p v-html="bio"></p>', "bio"),
    ],
)
def test_an_output_names_the_variable_that_the_render_call_passed(tree_file, path, text, name):
    [output] = unescaped_outputs(tree_file(path), text)
    assert output.location.line == 2
    assert name in output.names


def test_with_escaping_off_every_unfiltered_value_is_an_output(tree_file):
    text = "{{ name }} {{ bio | e }} {{ 'text' }} {{ user.id }}"
    assert unescaped_outputs(tree_file("a.j2"), text) == []
    outputs = unescaped_outputs(tree_file("a.j2"), text, autoescape=False)
    assert [output.names for output in outputs] == [("name",)]


def test_an_output_is_masked_as_the_caller_masks(tree_file):
    text = "<p data-key=acme42>{{ bio|safe }}"
    [output] = unescaped_outputs(
        tree_file("a.html"), text, mask=lambda text: text.replace("acme42", "******")
    )
    assert output.code == "<p data-key=******>{{ bio|safe }}"
