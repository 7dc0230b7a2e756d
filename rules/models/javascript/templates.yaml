# Template engines, evaluators and Markdown renderers.
language: javascript
packages: [ejs, pug, jade, handlebars, hbs, nunjucks, mustache, dot, eta, swig, twig, liquidjs, vm2, safe-eval, notevil, static-eval, mathjs, expr-eval, jsonpath, jsonpath-plus, marked, showdown]
sinks:
  - match: ["{ejs,pug,jade,swig}.{render,compile}", "{handlebars,hbs}.{compile,precompile}", "nunjucks{,.configure,.Environment}.{renderString,compile}", "dot.{template,compile}", "eta{,.Eta}.renderString", "liquidjs.Liquid.parseAndRender"]
    at: "arg[1]!"
    kind: template
  - {match: twig.twig, at: "arg[1].data", kind: template}
  - {match: mustache.render, at: "arg[1]!", kind: xss}
  - {match: "{ejs,pug,jade}.{renderFile,compileFile}", at: "arg[1]!", kind: path}
  - {match: "{handlebars,hbs}.SafeString", kind: xss}
  - {match: ["vm2.{VM,NodeVM}.run", safe-eval, "notevil{,.eval}", static-eval], at: "arg[1]!", kind: code}
  - {match: ["mathjs.{eval,evaluate,compile}", "expr-eval.Parser.{parse,evaluate}", jsonpath-plus.JSONPath], at: "arg[1]!", kind: expression, confidence: medium}
  - {match: "jsonpath.{query,value,nodes}", at: "arg[2]!", kind: expression}
sanitizers:
  - {match: ["{handlebars,hbs}{,.Utils}.escapeExpression", ejs.escapeXML, mustache.escape], clears: [xss]}
propagators:
  - {match: ["marked{,.parse,.marked,.marked.parse}", showdown.Converter.makeHtml], from: "arg[1]", text: true}
renders:
  - {match: ["{ejs,pug}.renderFile", "nunjucks{,.configure}.render"]}
examples:
  - |
    const ejs = require("ejs");
    module.exports = (req, res) => {
      ejs.render("<h1>" + req.query.name + "</h1>"); // flow: template
      res.send(ejs.render("<h1><%= name %></h1>", { name: req.query.name })); // clean
    };
