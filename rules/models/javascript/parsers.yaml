# Serialisation formats, XML, XPath and LDAP.
language: javascript
packages: [node-serialize, serialize-to-js, funcster, cryo, js-yaml, libxmljs, libxmljs2, node-expat, xpath, ldapjs, ldapts, ldap-escape, xml2js]
types:
  libxmljs: [libxmljs2]
  ldapjs.Client: ["ldapjs.createClient()", ldapts.Client]
sinks:
  - {match: [node-serialize.unserialize, serialize-to-js.deserialize, funcster.deepDeserialize, cryo.parse], kind: deserialization}
  # `load` runs functions before version 4 only.
  - {match: "js-yaml.{load,loadAll}", kind: deserialization, unless: {"arg[2].schema": "SAFE|JSON|CORE"}, confidence: low}
  - {match: "libxmljs.{parseXml,parseXmlString,parseXmlAsync}", kind: xxe, when: {"arg[2].noent": true}}
  - {match: ["xpath.{select,select1,evaluate,parse,useNamespaces}", "libxmljs.{parseXml,parseXmlString}.{get,find}"], at: "arg[1]!", kind: xpath}
  - {match: ldapjs.Client.search, at: ["arg[1]!", "arg[2].filter!"], kind: ldap}
  - {match: ldapjs.parseFilter, kind: ldap}
sanitizers:
  - {match: "ldap-escape.{filter,dn}", clears: [ldap]}
propagators:
  - {match: ["js-yaml.{load,safeLoad}", "libxmljs.{parseXml,parseXmlString}", xml2js.parseStringPromise], from: "arg[1]"}
  - {match: "xml2js{,.Parser}.parseString", from: "arg[1]", to: "arg[-1].param[2]"}
examples:
  - |
    const serialize = require("node-serialize");
    const libxml = require("libxmljs");
    const client = require("ldapjs").createClient({});
    module.exports = (req, res) => {
      serialize.unserialize(Buffer.from(req.cookies.profile, "base64").toString()); // flow: deserialization
      libxml.parseXml(req.body.xml, { noent: true }); // flow: xxe
      libxml.parseXml(req.body.xml); // clean
      client.search("o=example", { filter: `(uid=${req.body.user})` }); // flow: ldap
    };
