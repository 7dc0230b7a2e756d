# Small libraries that escape, validate or hash. Pages load some as globals, so this always applies.
language: javascript
types:
  DOMPurify: [dompurify, isomorphic-dompurify, window.DOMPurify]
sanitizers:
  - match:
      - "{DOMPurify.sanitize,sanitize-html,xss,xss.filterXSS,filterXSS,insane,striptags}"
      - "{escape-html,html-escape,html-escaper.escape,escape-goat.htmlEscape,he.{encode,escape},ent.encode}"
      - "{html-entities{,.AllHtmlEntities,.Html5Entities}.encode,entities.{encode,encodeHTML,encodeXML,escape}}"
      - "{validator.escape,serialize-javascript,xss-filters.*,node-esapi.encoder.*,secure-filters.*}"
    clears: [xss]
  - {match: [sanitize-filename, filenamify], clears: [path, reflection]}
  - {match: [escape-string-regexp, escape-regexp, regexp.escape], clears: [regex]}
  - {match: "@braintree/sanitize-url.sanitizeUrl", clears: [xss]}
  - match: ["{bcrypt,bcryptjs,argon2,uuid}.*", "{md5,sha1,slugify,slug,nanoid.nanoid}", jsonwebtoken.sign, "mime{,-types}.*", "{moment,dayjs}", "validator.{toInt,toFloat,toBoolean,toDate}"]
    clears: all
guards:
  - {match: "validator.{isInt,isNumeric,isFloat,isDecimal,isAlpha,isAlphanumeric,isUUID,isMongoId,isHexadecimal,isSlug,isBoolean}", clears: all}
  - {match: "validator.{isIP,isFQDN}", clears: [command, argument, sql, path, xss, code]}
  - {match: [uuid.validate, semver.valid], clears: all}
  - {match: [is-path-inside, path-is-inside], clears: [path]}
propagators:
  # What a signature vouches for was written by the server.
  - {match: jsonwebtoken.verify}
  - {match: [jsonwebtoken.decode, "jwt-decode{,.jwtDecode}", cookie.parse], from: "arg[1]"}
examples:
  - |
    const escapeHtml = require("escape-html");
    const validator = require("validator");
    module.exports = (req, res) => {
      res.send(escapeHtml(req.query.name)); // clean
      eval(escapeHtml(req.query.name)); // flow: code
      if (validator.isUUID(req.query.id)) eval(req.query.id); // clean
    };
