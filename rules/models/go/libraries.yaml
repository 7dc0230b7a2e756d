# Directories, document stores, XPath, interpreters, templates, HTTP clients and HTML sanitisers.
language: go
packages: [github.com/go-ldap/ldap, gopkg.in/ldap, go.mongodb.org/mongo-driver, github.com/gocql/gocql, github.com/antchfx, github.com/lestrrat-go/libxml2, github.com/dop251/goja, github.com/robertkrimen/otto, github.com/yuin/gopher-lua, github.com/traefik/yaegi, github.com/expr-lang/expr, github.com/antonmedv/expr, github.com/flosch/pongo2, github.com/go-resty/resty, github.com/hashicorp/go-retryablehttp, github.com/hashicorp/go-getter, github.com/microcosm-cc/bluemonday]
types:
  github.com/go-ldap/ldap: [gopkg.in/ldap]
  github.com/go-resty/resty.Request:
    - "github.com/go-resty/resty.{Client,New()}.R()"
    - "github.com/go-resty/resty.Request.{SetHeader,SetHeaders,SetBody,SetResult,SetContext,SetQueryParam,SetQueryParams,SetAuthToken}()"
sinks:
  - {match: github.com/go-ldap/ldap.NewSearchRequest, at: ["arg[1]", "arg[7]"], kind: ldap}
  - {match: "go.mongodb.org/mongo-driver/bson.UnmarshalExtJSON", kind: nosql}
  - {match: "go.mongodb.org/mongo-driver/mongo.Collection.{Find,FindOne,DeleteOne,DeleteMany,UpdateOne,UpdateMany,CountDocuments}", at: ["arg[2]!", "arg[2].$where"], kind: nosql}
  - {match: github.com/gocql/gocql.Session.Query, kind: nosql}
  - {match: "github.com/antchfx/{xmlquery,htmlquery,jsonquery}.{Find,FindOne,Query,QueryAll}", at: "arg[2]", kind: xpath}
  - {match: "github.com/antchfx/xpath.{Compile,MustCompile}", kind: xpath}
  - {match: "github.com/lestrrat-go/libxml2/parser.New().{Parse,ParseString,ParseReader}", kind: xxe, when: {"self.arg[1]": XMLParseNoEnt}}
  - match:
      - "github.com/dop251/goja.{Runtime,New()}.RunString"
      - "github.com/robertkrimen/otto.{Otto,New()}.{Run,Eval}"
      - "github.com/yuin/gopher-lua.{LState,NewState()}.DoString"
      - "github.com/traefik/yaegi/interp.{Interpreter,New()}.Eval"
    kind: code
  - {match: "github.com/{expr-lang,antonmedv}/expr.{Eval,Compile}", kind: expression, confidence: medium}
  - {match: "github.com/flosch/pongo2.{FromString,FromBytes}", kind: template}
  - {match: ["github.com/go-resty/resty.Request.{Get,Post,Put,Patch,Delete,Head}", "github.com/hashicorp/go-retryablehttp.{Get,Post,Head}"], kind: ssrf}
  - {match: [github.com/hashicorp/go-retryablehttp.NewRequest, "github.com/hashicorp/go-getter.{Get,GetFile,GetAny}"], at: "arg[2]", kind: ssrf}
sanitizers:
  - {match: "github.com/go-ldap/ldap.{EscapeFilter,EscapeDN}", clears: [ldap]}
  - {match: "github.com/microcosm-cc/bluemonday.{Policy,UGCPolicy(),StrictPolicy(),NewPolicy()}.{Sanitize,SanitizeBytes,SanitizeReader}", clears: [xss]}
  - {match: "go.mongodb.org/mongo-driver/bson{,/primitive}.ObjectIDFromHex", clears: all}
examples:
  - |
    package main
    import ("net/http"; "github.com/go-ldap/ldap/v3")
    func find(r *http.Request) {
      name := r.FormValue("name")
      ldap.NewSearchRequest("dc=example", 2, 0, 0, 0, false, "(uid="+name+")", nil, nil) // flow: ldap
      ldap.NewSearchRequest("dc=example", 2, 0, 0, 0, false, "(uid="+ldap.EscapeFilter(name)+")", nil, nil) // clean
    }
