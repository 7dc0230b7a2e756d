# Lodash and Underscore. Pages load them as `_`, so this always applies.
language: javascript
types:
  lodash: [_, underscore, lodash-es]
sinks:
  - {match: lodash.template, at: "arg[1]!", kind: template}
  # Current releases refuse `__proto__`; those before 4.17.21 did not everywhere.
  - {match: ["lodash.{set,setWith}", dot-prop.set, object-path.set, set-value], at: "arg[2]", kind: pollution, confidence: low}
  - {match: ["lodash.{merge,mergeWith,defaultsDeep}", deep-extend, merge.recursive, mixin-deep], at: "arg[2..]!", kind: pollution, confidence: low}
sanitizers:
  - {match: lodash.escape, clears: [xss]}
  - {match: lodash.escapeRegExp, clears: [regex]}
  - {match: "lodash.{kebabCase,camelCase,snakeCase,uniqueId}", clears: all}
  - {match: lodash.pick, clears: [mass-assignment, pollution]}
numbers: ["lodash.{size,toNumber,toInteger,parseInt,has,includes,isEmpty,isEqual,isString,isArray,isObject,isFunction}"]
guards:
  - {match: "lodash.{isNumber,isInteger,isFinite,isBoolean}", clears: all}
  - {match: lodash.isString, clears: [nosql]}
  - {match: "lodash.{includes,contains,has}", at: "arg[2]", when: {"arg[1]": constant}, clears: all}
wrappers: ["lodash.{once,memoize,debounce,throttle,bind}"]
propagators:
  - {match: "lodash.{assign,assignIn,extend,defaults,merge,mergeWith,defaultsDeep}", from: "arg[2..]", to: ["arg[1]", return]}
  - {match: "lodash.{assign,assignIn,extend,defaults,merge,mergeWith,defaultsDeep,clone,cloneDeep,pick,omit,pickBy,omitBy,compact,uniq,sortBy,filter,reject}", from: "arg[1]"}
  - {match: lodash.get, from: ["arg[1][*]", "arg[3]"]}
  - {match: "lodash.{first,head,last,find,sample}", from: "arg[1][*]"}
  - {match: lodash.keys, from: "arg[1][key]", to: "return[*]"}
  - {match: "lodash.{each,forEach,forOwn,forIn,map,mapValues,flatMap,filter,find,some,every}", from: "arg[1][*]", to: "arg[2].param[1]"}
  - {match: "lodash.{each,forEach,forOwn,forIn,map,mapValues}", from: "arg[1][key]", to: "arg[2].param[2]"}
  - {match: "lodash.{map,mapValues,flatMap}", from: "arg[2].return", to: "return[*]"}
examples:
  - |
    const _ = require("lodash");
    module.exports = (req, res) => {
      _.template(req.body.layout); // flow: template
      res.send(`<b>${_.escape(req.body.name)}</b>`); // clean
      _.each(req.body.names, (name) => res.write(name)); // flow: xss
    };
