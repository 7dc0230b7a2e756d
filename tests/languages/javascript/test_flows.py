"""Small programs, with what the engine must report written on the line."""

import pytest

from sekterm.taint.examples import mismatches

INPUT = "const input = location.hash;\n"

SYNTAX = {
    "destructuring": """
        const { a, b: [first, , third = "x"], ...rest } = { a: input, b: ["ok", input], c: input };
        eval(a); // flow: code
        eval(first); // clean
        eval(third); // clean
        eval(rest.c); // flow: code
        eval(rest.a); // clean
        let x, y;
        [x, y] = ["ok", input];
        eval(x); // clean
        eval(y); // flow: code
    """,
    "scopes": """
        function run() {
          late(input);
          let text = "ok";
          { let text = input; var kept = input; }
          eval(text); // clean
          eval(kept); // flow: code
          function late(value) { eval(value); } // flow: code
        }
    """,
    "operators": """
        let text = "";
        text ||= input;
        eval(text); // flow: code
        eval(`${input?.length} items`); // clean
        eval(void input); // clean
        eval(+input); // clean
        const held = { text: input };
        delete held.text;
        eval(held.text); // clean
    """,
    "arguments": """
        function second() { return arguments[1]; }
        const last = (...values) => values[1];
        eval(second(input, "ok")); // clean
        eval(second("ok", input)); // flow: code
        eval(last(...["ok", input])); // flow: code
        eval(second.call(null, "ok", input)); // flow: code
        eval(second.apply(null, [input, "ok"])); // clean
        eval(second.bind(null, "ok")(input)); // flow: code
    """,
    "tagged templates": """
        const pieces = (texts) => texts.join("");
        const values = (texts, value) => value;
        eval(pieces`a${input}`); // clean
        eval(values`a${input}`); // flow: code
    """,
    "loops": """
        for (const item of [input]) eval(item); // flow: code
        for (const key in { a: input }) eval(key); // clean
        outer: for (;;) {
          for (;;) break outer;
          eval(input); // clean
        }
        [input].forEach((item, index) => {
          eval(item); // flow: code
          eval(index); // clean
        });
        eval(["a", input].reduce((all, item) => all + item, "")); // flow: code
    """,
    "promises": """
        const later = new Promise((resolve) => setTimeout(() => resolve(input), 1));
        later.then((text) => eval(text)); // flow: code
        later.then(() => "ok").then((text) => eval(text)); // clean
        later.then((text) => { throw text; }).catch((reason) => eval(reason)); // flow: code
        (async () => eval(await later))(); // flow: code
    """,
    "generators": """
        function* each() { yield "ok"; yield* [input]; }
        for (const item of each()) eval(item); // flow: code
    """,
    "classes": """
        class Base { constructor(text) { this.text = text; } get shown() { return this.text; } }
        class Note extends Base {
          #fixed = "ok";
          static last = input;
          fixed = () => this.#fixed;
        }
        eval(new Note(input).shown); // flow: code
        eval(new Note(input).fixed()); // clean
        eval(Note.last); // flow: code
    """,
    "prototypes": """
        function Base() {}
        Base.prototype.run = function (text) { eval(text); }; // flow: code
        function Job() {}
        require("util").inherits(Job, Base);
        Object.assign(Job.prototype, { skip(text) { eval("ok"); } }); // clean
        new Job().run(input);
        new Job().skip(input);
    """,
    "listeners": """
        function Bus() {
          this.listeners = {};
          this.listen = function (topic, callback) {
            if (!this.listeners[topic]) this.listeners[topic] = [];
            this.listeners[topic].push(callback);
          };
          this.fire = function (topic, text) {
            this.listeners[topic].forEach((listener) => listener(text));
          };
        }
        const bus = new Bus();
        bus.listen("run", (text) => eval(text)); // flow: code
        bus.fire("run", input);
    """,
    "reflection": """
        const held = {};
        Reflect.set(held, "text", input);
        Object.defineProperty(held, "other", { value: "ok" });
        eval(Reflect.get(held, "text")); // flow: code
        eval(held.other); // clean
    """,
    "syntax errors": """
        function broken() { let = = ; }
        eval(input); // flow: code
    """,
}

RUN = "(text) => eval(text) // flow: code\n"
TREES = {
    "CommonJS": {
        "lib/index.js": f"exports = module.exports = {{}}; exports.run = {RUN}",
        "app.js": 'require("./lib").run(location.hash);',
    },
    "default import of CommonJS": {
        "run.cjs": f"module.exports = {RUN}",
        "app.mjs": 'import run from "./run.cjs"; run(location.hash);',
    },
    "re-exports": {
        "a.ts": f"export default {RUN}",
        "b.ts": 'export { default as run } from "./a.js";',
        "c.ts": 'export * from "./b";',
        "app.ts": 'import * as all from "./c"; all.run(location.hash);',
    },
    "dynamic import": {
        "a.js": f"export const run = {RUN}",
        "app.js": 'import("./a.js").then(({ run }) => run(location.hash));',
    },
    "AMD": {
        "a.js": f"define(function () {{ return {{ run: {RUN} }}; }});",
        "app.js": 'define(["./a"], function (a) { a.run(location.hash); });',
    },
    "UMD": {
        "a.js": "(function (root, make) {"
        ' if (typeof module === "object") module.exports = make(); else root.A = make();'
        f"}})(this, function () {{ return {{ run: {RUN} }}; }});",
        "app.js": 'require("./a").run(location.hash);',
    },
    "scripts of one page": {"a.js": f"var run = {RUN}", "b.js": "run(location.hash);"},
    "TypeScript": {
        "app.ts": """
            namespace Jobs { export const run = (text: string) => eval(text); } // flow: code
            enum Mode { Fast = "fast" }
            interface Runner { start(text: string): void }
            class Direct implements Runner { start(text: string) { eval(text); } } // flow: code
            class Service {
              constructor(private readonly runner: Runner) {}
              serve() { this.runner.start(<string>location.hash!); }
            }
            Jobs.run(location.hash as string);
            eval(Mode.Fast); // clean
            eval(location.hash as unknown as number); // flow: code
        """
    },
    "compiled output": {
        "index.js": '__exportStar(require("./jobs"), exports);',
        "jobs.js": """
            function Job() {}
            _createClass(Job, [{ key: "run", value: function (text) {
              __awaiter(this, void 0, void 0, function* () { eval(yield text); }); // flow: code
            } }]);
            exports.Job = Job;
        """,
        "app.js": 'new (__importStar(require("./index")).Job)().run(location.hash);',
    },
    "a page": {
        "page.html": """
            <script type="text/template">eval(location.hash)</script>
            <script>
              const user = {{ user }};
              {% if user %} document.write(location.search); {% endif %} // flow: dom-xss
            </script>
        """
    },
    "Flow's types": {
        "app.js": "function run(text: string): void { eval(text); } // flow: code\n"
        "run(location.hash);"
    },
    "a class component": {
        "app.jsx": """
            import React from "react";
            class Raw extends React.Component {
              render() {
                return <p dangerouslySetInnerHTML={{ __html: this.props.html }} />; // flow: dom-xss
              }
            }
            export const page = <Raw html={location.hash} />;
        """
    },
    "Vue's options": {
        "Note.vue": """
            <template>
              <!-- <p v-html="note"></p> -->
              <p v-html="fixed"></p>
              <p v-html="note"></p> <!-- flow: dom-xss -->
            </template>
            <script>
            export default {
              data: () => ({ fixed: "<b>Note</b>" }),
              computed: { note() { return this.$route.query.note; } },
            };
            </script>
        """
    },
    "a published package": {
        "package.json": '{"name": "pinger", "main": "dist/index.js"}',
        "src/index.ts": """
            import { exec } from "child_process";
            export const ping = (host: string) => exec("ping " + host); // flow: command
            export const wait = (seconds: number) => exec("sleep " + seconds); // clean
            const unused = (host: string) => exec("ping " + host); // clean
        """,
    },
    "a published setter of paths": {
        "package.json": '{"name": "setter"}',
        "index.js": """
            exports.set = function (object, path, value) {
              const keys = path.split(".");
              const last = keys.pop();
              keys.reduce((held, key) => held[key], object)[last] = value; // flow: pollution
            };
        """,
    },
    "a published walk through its own keys": {
        "package.json": '{"name": "trimmer"}',
        "index.js": """
            module.exports = function trim(object) {
              for (const key in object) object[key] = trim(object[key]); // clean
              Object.keys(object).forEach((key) => { object[key].seen = true; }); // clean
            };
        """,
    },
    "a module for each platform": {
        "app.js": 'require("./systems/" + process.arch).run(location.hash);',
        "systems/arm.js": f"exports.run = {RUN}",
    },
    "a jQuery plug-in": {
        "package.json": '{"name": "tips", "main": "tips.js"}',
        "tips.js": """
            (function ($) {
              $.fn.tip = function (options) {
                const settings = $.extend({}, { title: "" }, options);
                $("<p>" + settings.title + "</p>").appendTo(this); // flow: dom-xss
              };
            })(jQuery);
        """,
    },
}


@pytest.mark.parametrize("name", SYNTAX)
def test_syntax(name):
    assert mismatches({"app.js": INPUT + SYNTAX[name]}) == []


@pytest.mark.parametrize("name", TREES)
def test_trees(name):
    assert mismatches(TREES[name]) == []
