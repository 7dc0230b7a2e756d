"""Go's syntax, through the whole engine. `src` is untrusted and `run` is a sink."""

import pytest

from sekterm.taint.examples import mismatches

FILE = """package main
import ("encoding/json"; "fmt"; "net/http"; "os/exec")
type Job struct{{ Name, Line string }}
type Timed struct{{ Job; Seconds int }}
type Words []string
type Liner interface{{ line() string }}
func (j *Job) line() string {{ return j.Line }}
func (w Words) first() string {{ return w[0] }}
func pair(a, b string) (string, string) {{ return a, b }}
func named(a string) (out string, err error) {{ out = a; return }}
func fill(target *string, text string) {{ *target = text }}
func same[T any](value T) T {{ return value }}
func last(words ...string) string {{ return words[len(words)-1] }}
func handle(r *http.Request, flag bool) {{
  src := r.FormValue("q")
  {body}
}}"""

BODIES = {
    "several results": """
        a, b := pair("ls", src)
        run(a) // clean
        a, b = b, a
        run(a) // flow: command
        run(b) // clean
        out, err := named(src)
        run(out) // flow: command
        run(err.Error()) // clean
    """,
    "shadowing": """
        line := "ls"
        if line := src; flag {
          run(line) // flow: command
        }
        run(line) // clean
    """,
    "structs": """
        keyed, placed := &Job{Line: src}, Job{"ls", src}
        run(keyed.Name) // clean
        run(placed.Name) // clean
        run(placed.Line) // flow: command
        var liner Liner = keyed
        run(liner.line()) // flow: command
    """,
    "local and unnamed structs keep their fields' types": """
        type Page struct { Order string; Size int }
        var page Page
        var wrapped struct { Inner struct { Size int } }
        json.NewDecoder(r.Body).Decode(&page)
        json.NewDecoder(r.Body).Decode(&wrapped)
        run(page.Order) // flow: command
        run(fmt.Sprint(page.Size, wrapped.Inner.Size)) // clean
    """,
    "a checked error leaves the value as it was": """
        out, err := named(src)
        if err != nil { return }
        run(out) // flow: command
    """,
    "embedding": """
        timed := Timed{Job: Job{Line: src}}
        run(timed.Line) // flow: command
        run(timed.line()) // flow: command
        run(timed.Job.Name) // clean
    """,
    "pointers": """
        var line string
        run(line) // clean
        fill(&line, src)
        run(line) // flow: command
    """,
    "slices and maps": """
        words := append([]string{"ls"}, src)
        for i, word := range words {
          run(word) // flow: command
          run(string(rune(i))) // clean
        }
        run(last(words...)) // flow: command
        run(Words([]string{src}).first()) // flow: command
        named := map[string]string{"asked": src, "usual": "ls"}
        run(named["usual"]) // clean
        delete(named, "asked")
        run(named["asked"]) // clean
    """,
    "an allow-list": """
        known := map[string]bool{"ls": true}
        if _, ok := known[src]; ok {
          run(src) // clean
        }
    """,
    "channels and goroutines": """
        lines := make(chan string)
        go func() { lines <- src }()
        select {
        case line := <-lines:
          run(line) // flow: command
        default:
        }
    """,
    "defer runs last": """
        line := "ls"
        defer func() {
          run(line) // flow: command
        }()
        defer run(line) // clean
        line = src
    """,
    "panic and recover": """
        defer func() {
          run(recover().(string)) // flow: command
        }()
        panic(src)
    """,
    "switches": """
        const (first = iota; second)
        switch second {
        case 0:
          run(src) // clean
        case 1:
          fallthrough
        case 2:
          run(src) // flow: command
        default:
          run(src) // clean
        }
        switch value := any(src).(type) {
        case string:
          run(value) // flow: command
        case int:
          run(string(value)) // clean
        }
    """,
    "generics and conversions": """
        run(same[string](src)) // flow: command
        run(string([]byte(src)[1:])) // flow: command
    """,
}


@pytest.mark.parametrize("name", BODIES)
def test_statements(name):
    body = BODIES[name].replace(" run(", " exec.Command(")
    assert mismatches({"main.go": FILE.format(body=body)}) == []


@pytest.mark.parametrize(
    ("clause", "spec", "call"),
    [
        ("text", '"shop/text"', "text.First"),
        ("text", 'words "shop/text"', "words.First"),
        ("text", '. "shop/text"', "First"),
        ("lines", '"shop/text"', "lines.First"),
    ],
)
def test_every_form_of_import_reaches_the_package(clause, spec, call):
    program = {
        "go.mod": "module shop\n",
        "text/first.go": f"package {clause}\nfunc First(a, b string) string {{ return a }}",
        "main.go": f"""package main
            import ("net/http"; "os/exec"; {spec})
            func handle(r *http.Request) {{
              exec.Command({call}(r.FormValue("q"), "ls")) // flow: command
              exec.Command({call}("ls", r.FormValue("q"))) // clean
            }}""",
    }
    assert mismatches(program) == []


def test_a_library_takes_untrusted_input_only_through_exported_functions():
    kit = """package kit
        import "os/exec"
        func Start(line string) { exec.Command("sh", "-c", "ls "+line) } // flow: command
        func hidden(line string) { exec.Command("sh", "-c", "ls "+line) } // clean"""
    assert mismatches({"go.mod": "module example.com/kit\n", "kit.go": kit}) == []
