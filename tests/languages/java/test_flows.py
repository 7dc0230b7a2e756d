"""Java's syntax, through the whole engine. `src` is untrusted and `run` is a sink."""

import pytest

from sekterm.taint.examples import mismatches

HANDLER = """
import java.util.*;
import java.util.function.*;
import javax.servlet.http.HttpServletRequest;
class App {{
  Runtime shell;
  void handle(HttpServletRequest request, boolean flag, Object thing) throws Exception {{
    String src = request.getParameter("q");
    {body}
  }}
}}
"""

BODIES = {
    "compound assignment": """
        String line = "ls ";
        run(line); // clean
        line += src;
        run(line); // flow: command
    """,
    "arrays": """
        String words[] = {"ls", src};
        run(words[0]); // clean
        run(words[1]); // flow: command
        for (String word : words) run(word); // flow: command
        run("sleep " + words.length); // clean
    """,
    "constant branches": """
        int limit = 86;
        run((7 * 42) - limit > 200 ? "ls" : src); // clean
        switch ("ABC".charAt(1)) {
          case 'A': run(src); break; // clean
          case 'B':
          case 'C': run(src); break; // flow: command
          default: run(src); // clean
        }
    """,
    "switch expressions": """
        run(switch (src) { case "a", "b" -> src; default -> "ls"; }); // clean
        run(switch (src) { case "a" -> "ls"; default -> { yield src; } }); // flow: command
    """,
    "equality guards": """
        if ("ls".equals(src)) run(src); // clean
        if (!src.equals("ls")) run(src); // flow: command
    """,
    "assertions guard nothing": """
        assert src.equals("ls");
        run(src); // flow: command
    """,
    "patterns": """
        record Pair(String left, String right) {}
        Object text = src, pair = new Pair("ls", src);
        if (text instanceof String line) run(line); // flow: command
        if (pair instanceof Pair(String left, String right)) {
          run(left); // clean
          run(right); // flow: command
        }
    """,
    "a loop's last value": """
        String line = "ls";
        while (shell.freeMemory() > 0) line = src;
        run(line); // flow: command
    """,
    "labelled break": """
        String line = src;
        search: while (true) { while (flag) { line = "ls"; break search; } }
        run(line); // clean
    """,
    "exceptions and resources": """
        try (Scanner words = new Scanner(src)) {
          throw new IllegalStateException(words.nextLine());
        } catch (IllegalStateException | NullPointerException error) {
          run(error.getMessage()); // flow: command
        }
    """,
    "characters": """
        StringBuilder copy = new StringBuilder();
        for (int i = 0; i < src.length(); i++) copy.append(src.charAt(i));
        run(copy.toString()); // flow: command
    """,
    "lambdas": """
        Function<String, String> same = text -> text, fixed = text -> "ls";
        run(same.apply(src)); // flow: command
        run(fixed.apply(src)); // clean
    """,
    "references to a type's methods": """
        run(Optional.of(src).map(String::trim).get()); // flow: command
        run("sleep " + Optional.of(src).map(Integer::parseInt).get()); // clean
    """,
    "anonymous classes capture variables and the receiver": """
        new Thread() { public void run() { shell.exec(src); } }.start(); // flow: command
    """,
    "a text block is a constant": '''
        String line = """
            ls""";
        if (!line.equals("ls")) run(src); // clean
    ''',
}

PROGRAMS = {
    "a local hides a field only in its block": """
        class App {
          String line = "ls";
          void handle(Request request) {
            { String line = request.getParameter("q"); }
            run(line); // clean
          }
        }
    """,
    "constructors, initialisers and inheritance": """
        class Base {
          protected String line;
          Base(String line) { this.line = line; }
        }
        class Job extends Base {
          final List<String> history = new ArrayList<>();
          Job(String line) { super(line); history.add(line); }
          String line() { return line; }
        }
        class App {
          void handle(Request request) {
            Job asked = new Job(request.getParameter("q")), usual = new Job("ls");
            run(asked.line()); // flow: command
            run(asked.history.get(0)); // flow: command
            run(usual.line()); // clean
            run(usual.history.get(0)); // clean
          }
        }
    """,
    "inner classes": """
        class Outer {
          String line;
          class Inner { String read() { return line; } }
          String through() { return new Inner().read(); }
        }
        class App {
          void handle(Request request) {
            Outer asked = new Outer(), usual = new Outer();
            asked.line = request.getParameter("q");
            run(asked.through()); // flow: command
            run(usual.through()); // clean
          }
        }
    """,
    "nested classes of one name": """
        class Kept { static class Maker { String make(String text) { return text; } } }
        class Fixed { static class Maker { String make(String text) { return "ls"; } } }
        class App {
          void handle(Request request) {
            run(new Kept.Maker().make(request.getParameter("q"))); // flow: command
            run(new Fixed.Maker().make(request.getParameter("q"))); // clean
          }
        }
    """,
    "records and enums": """
        record Job(String name, String line) { Job { name = "ls"; } }
        enum Tool { LS, DATE }
        class App {
          void handle(Request request) {
            String src = request.getParameter("q");
            Job job = new Job(src, src);
            run(job.line()); // flow: command
            run(job.name()); // clean
            run("" + Tool.valueOf(src)); // clean
          }
        }
    """,
    "Lombok": """
        @lombok.Data @lombok.Builder class Job { String name; String line; }
        class App {
          void handle(Request request) {
            Job job = Job.builder().name("ls").line(request.getParameter("q")).build();
            run(job.getLine()); // flow: command
            run(job.getName()); // clean
            Job other = new Job();
            other.setName(job.getLine());
            run(other.getName()); // flow: command
          }
        }
    """,
    "injected interfaces, varargs and method references": """
        interface Runner { void start(String... words); }
        class Shell implements Runner {
          public void start(String... words) { Arrays.stream(words).forEach(this::each); }
          void each(String word) { run(word); } // flow: command
        }
        class App {
          Runner runner;
          void handle(Request request) { runner.start("ls", request.getParameter("q")); }
        }
    """,
    "reflection with a constant name": """
        class App {
          public static void start(String line) { run(line); } // flow: command
          void handle(Request request) {
            Method method = App.class.getMethod("start", String.class);
            method.invoke(null, request.getParameter("q"));
          }
        }
    """,
    "code after a syntax error": """
        class App {
          void broken( { int = ; }
          void handle(Request request) { run(request.getParameter("q")); } // flow: command
        }
    """,
}


def spelt(text):
    text = text.replace("Request request", "javax.servlet.http.HttpServletRequest request")
    return text.replace(" run(", " Runtime.getRuntime().exec(")


@pytest.mark.parametrize("name", BODIES)
def test_statements(name):
    body = BODIES[name].replace(" run(", " shell.exec(").replace("void shell.exec", "void run")
    assert mismatches({"App.java": HANDLER.format(body=body)}) == []


@pytest.mark.parametrize("name", PROGRAMS)
def test_declarations(name):
    assert mismatches({"App.java": "import java.util.*;" + spelt(PROGRAMS[name])}) == []


@pytest.mark.parametrize(
    ("imports", "call"),
    [
        ("import shop.text.Lines;", "Lines.same"),
        ("import shop.text.*;", "Lines.same"),
        ("import static shop.text.Lines.same;", "same"),
        ("import static shop.text.Lines.*;", "same"),
        ("", "shop.text.Lines.same"),
    ],
)
def test_every_form_of_import_reaches_the_class(imports, call):
    lines = """package shop.text;
        public class Lines { public static String same(String a, String b) { return a; } }"""
    app = f"""package shop; {imports}
        class App {{
          void handle(Request request) {{
            run({call}(request.getParameter("q"), "ls")); // flow: command
            run({call}("ls", request.getParameter("q"))); // clean
          }}
        }}"""
    assert mismatches({"shop/text/Lines.java": lines, "shop/App.java": spelt(app)}) == []


def test_a_library_takes_untrusted_input_only_through_public_methods():
    tools = """package kit;
        public class Tools {
          public void start(String line) { run("ls " + line); } // flow: command
          void hidden(String line) { run("ls " + line); } // clean
        }"""
    pom = "<project><distributionManagement></distributionManagement></project>"
    assert mismatches({"pom.xml": pom, "src/main/java/kit/Tools.java": spelt(tools)}) == []
