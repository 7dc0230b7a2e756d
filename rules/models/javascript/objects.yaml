# Small libraries that copy objects or run callbacks.
language: javascript
packages: [deepcopy, clone, clone-deep, rfdc, deepmerge, extend, xtend, object-assign, defaults, extend-shallow, utils-merge, merge-options, async, bluebird, q, glob, fast-glob, globby]
types:
  Promise: [bluebird]
sources:
  - {match: ["{glob,fast-glob,globby}{,.sync}", "glob.glob{,Sync}"], at: "return[*]", threat: stored, kinds: [xss, command, argument, sql]}
propagators:
  - {match: ["{deepcopy,clone,clone-deep,rfdc,q}", "q.{resolve,when,all}"], from: "arg[1]"}
  - {match: "{deepmerge,extend,xtend,object-assign,defaults,extend-shallow,utils-merge,merge-options}", from: "arg[*]"}
  - {match: "{extend,object-assign,extend-shallow,utils-merge}", from: "arg[2..]", to: "arg[1]"}
  - {match: "async.{each,forEach,map,filter,concat,eachOf,forEachOf}{,Series}", from: "arg[1][*]", to: "arg[2].param[1]"}
  - {match: "async.{each,forEach,map,filter,eachOf}Limit", from: "arg[1][*]", to: "arg[3].param[1]"}
  - {match: q.defer.resolve, from: "arg[1]", to: self.promise}
examples:
  - |
    const extend = require("xtend");
    const settings = extend({ first: "1" }, { last: location.hash });
    eval(settings.first); // clean
    eval(settings.last); // flow: code
