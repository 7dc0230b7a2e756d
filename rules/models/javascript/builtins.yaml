# The language's own objects. A receiver's type is rarely known, so methods match by name.
language: javascript
types:
  JSON: ["{window,globalThis}.JSON"]
  Reflect: [globalThis.Reflect]
sinks:
  - {match: "{,window.,global.,globalThis.}eval", kind: code}
  - {match: "{,window.,global.,globalThis.}Function", at: "arg[*]", kind: code}
  - {match: [require, require.main.require], at: "arg[1]!", kind: reflection}
  - {match: RegExp, at: "arg[1]!", kind: regex}
sanitizers:
  - match: encodeURIComponent
    clears: [xss, path, ssrf, redirect, header, log, nosql, xxe, template, inclusion, code]
  - {match: [encodeURI, escape], clears: [xss, header, log, nosql]}
  - {match: btoa, clears: all}
  - {match: [String, JSON.stringify], clears: [nosql, mass-assignment]}
  - {match: JSON.stringify, clears: [code, log, header, pollution]}
  - {match: RegExp.escape, clears: [regex]}
  - {match: "*.replace", strips: "arg[1]", at: self, when: {"arg[1]": "/[a-z]*g[a-z]*$"}}
  - {match: "*.replaceAll", strips: "arg[1]", at: self}
numbers:
  - "{parseInt,parseFloat,Number,BigInt,Boolean,isNaN,isFinite,typeof,Date,Symbol}"
  - "{Math,Number,Date}.*"
  - "{Array.isArray,Object.is,Object.hasOwn,Reflect.has,Buffer.isBuffer,Buffer.byteLength}"
  - "*.{length,size,lastIndex,byteLength,indexOf,lastIndexOf,findIndex,search,localeCompare}"
  - "*.{includes,has,hasOwnProperty,test,startsWith,endsWith,charCodeAt,codePointAt}"
  - "*.{toFixed,toPrecision,getTime,toISOString,toUTCString,toLocaleDateString,digest}"
propagators:
  - {match: [String, decodeURIComponent, decodeURI, unescape, atob], from: "arg[1]", text: true}
  - {match: JSON.stringify, from: "arg[1]", text: true}
  - {match: [JSON.parse, structuredClone, Object, "Promise.{resolve,all}", "Array.from", Set, Buffer.from, Proxy, WeakRef], from: "arg[1]"}
  - {match: "Promise.{race,any}", from: "arg[1][*]"}
  - {match: Promise.allSettled, from: "arg[1][*]", to: "return[*].value"}
  - {match: Array.from, from: "arg[1][*]", to: "arg[2].param[1]"}
  - {match: Array.from, from: "arg[2].return", to: "return[*]"}
  - {match: [Array, Array.of], from: "arg[*]", to: "return[*]"}
  - {match: Buffer.concat, from: "arg[1][*]"}
  - {match: [Map, WeakMap, Object.fromEntries], from: "arg[1][*][1]", to: "return[*]"}
  - {match: [Map, Object.fromEntries], from: "arg[1][*][0]", to: "return[key]"}
  - {match: ["Object.{keys,getOwnPropertyNames}", Reflect.ownKeys], from: "arg[1][key]", to: "return[*]"}
  - {match: Object.values, from: "arg[1][*]", to: "return[*]"}
  - {match: Object.entries, from: "arg[1][key]", to: "return[*][0]"}
  - {match: Object.entries, from: "arg[1][*]", to: "return[*][1]"}
  - {match: Object.assign, from: "arg[2..]", to: ["arg[1]", return]}
  - {match: [Object.assign, Object.create, Object.seal, Object.getPrototypeOf], from: "arg[1]"}
  - {match: "{Error,TypeError,RangeError,SyntaxError}", from: "arg[1]", to: return.message}
  - {match: ["{,window.}{setTimeout,setInterval}"], from: "arg[3..]", to: "arg[1].param[1]"}
  - {match: [setImmediate, process.nextTick], from: "arg[2..]", to: "arg[1].param[1]"}
  - {match: ["console.*", clearTimeout, clearInterval]}
  - match: "*.{toString,toLowerCase,toUpperCase,toLocaleLowerCase,toLocaleUpperCase,trim,trimStart,trimEnd,trimLeft,trimRight,substring,substr,charAt,normalize,repeat}"
    from: self
    text: true
  - {match: "*.{padStart,padEnd,replace,replaceAll}", from: [self, "arg[2]", "arg[2].return"], text: true}
  - {match: "*.{replace,replaceAll}", from: self, to: "arg[2].param[*]"}
  - {match: "*.join", from: [self, "arg[*]"], text: true}
  - {match: "*.{split,match,matchAll}", from: self, to: "return[*]"}
  - {match: "*.exec", from: "arg[1]", to: "return[*]"}
  - {match: "*.{valueOf,finally,deref}", from: self}
  - {match: "*.concat", from: self}
  - {match: "*.concat", from: ["arg[*]", "arg[*][*]"], to: "return[*]"}
  - {match: "*.push", from: "arg[*]", to: "self[end]"}
  - {match: "*.unshift", from: "arg[*]", to: "self[0]"}
  - {match: "*.{add,fill}", from: "arg[1]", to: ["self[*]", "return[*]"]}
  - {match: "*.splice", from: "arg[3..]", to: "self[*]"}
  - {match: "*.shift", from: "self[0]"}
  - {match: "*.{pop,find,findLast}", from: "self[*]"}
  - {match: "*.{get,getAll,at}", from: "self[arg[1]]"}
  - {match: "*.set", from: "arg[2]", to: "self[arg[1]]"}
  - {match: "*.set", from: "arg[1]", to: "self[key]"}
  - {match: "*.{filter,sort,toSorted,reverse,toReversed,splice,values,flat}", from: "self[*]", to: "return[*]"}
  - {match: "*.flat", from: "self[*][*]", to: "return[*]"}
  - {match: "*.keys", from: "self[key]", to: "return[*]"}
  - {match: "*.entries", from: "self[key]", to: "return[*][0]"}
  - {match: "*.entries", from: "self[*]", to: "return[*][1]"}
  - {match: "*.next", from: "self[*]", to: return.value}
  - {match: "*.{forEach,each,map,flatMap,filter,find,findLast,findIndex,some,every,sort}", from: "self[*]", to: "arg[1].param[1]"}
  # Collection libraries take the list first.
  - {match: "*.{forEach,each,eachSeries,map,mapSeries,filter,find,some,every}", from: "arg[1][*]", to: "arg[2].param[1]"}
  - {match: "*.{map,flatMap}", from: ["arg[1].return", "arg[2].return"], to: "return[*]"}
  - {match: "*.{reduce,reduceRight}", from: "self[*]", to: "arg[1].param[2]"}
  - {match: "*.{reduce,reduceRight}", from: "arg[2]", to: "arg[1].param[1]"}
  - {match: "*.{reduce,reduceRight}", from: ["arg[2]", "arg[1].return"]}
  - {match: "*.emit", from: "arg[2]", to: "self[arg[1]]"}
  - {match: "*.{on,once,addListener}", from: "self[arg[1]]", to: "arg[2].param[1]"}
  - {match: "*.{on,once,addListener}", from: self}
wrappers: [Object.create]
sequences:
  - {match: Array, does: new}
  - {match: "*.shift", does: remove_first}
  - {match: "*.pop", does: remove_last}
  - {match: "*.unshift", does: insert_first}
  - {match: "*.splice", does: remove, when: {"arg[2]": 1, "arg[3]": absent}}
  - {match: "*.{sort,reverse}", does: reorder}
  - {match: "*.clear", does: clear}
  - {match: "*.delete", does: delete, when: {"arg[1]": constant}}
guards:
  - {match: typeof, when: {"arg[2]": "^(number|boolean|bigint|undefined|function)$"}, clears: all}
  - {match: typeof, when: {"arg[2]": "^string$"}, clears: [nosql, mass-assignment]}
  - {match: "{,Number.}isNaN", passes: false, clears: all}
  - {match: [isFinite, "Number.{isFinite,isInteger,isSafeInteger}"], clears: all}
  - {match: "*.test", pattern: self}
  - {match: "*.exec", pattern: self}
  - {match: "*.match", at: self, pattern: "arg[1]"}
  - {match: "*.{includes,indexOf,has,hasOwnProperty}", when: {self: constant}, clears: all}
  - {match: Object.hasOwn, at: "arg[2]", when: {"arg[1]": constant}, clears: all}
  - {match: "*.{includes,indexOf}", at: self, when: {"arg[1]": '^[/\\]?\.\.[/\\]?$'}, passes: false, clears: [path]}
  - {match: "*.{test,exec}", when: {self: '^/[^^]*\\\.\\\.'}, passes: false, clears: [path]}
  - {match: "*.match", at: self, when: {"arg[1]": '^/[^^]*\\\.\\\.'}, passes: false, clears: [path]}
  - {match: "*.startsWith", at: self, unless: {"arg[1]": '^\.\.'}, after: normalized, clears: [path]}
  - {match: "*.startsWith", at: self, when: {"arg[1]": '^\.\.'}, passes: false, after: normalized, clears: [path]}
  - {match: "*.indexOf", at: self, equals: 0, unless: {"arg[1]": '^\.\.'}, after: normalized, clears: [path]}
  - {match: "*.startsWith", at: self, when: {"arg[1]": '^https?://[^/]+/'}, clears: [ssrf, redirect]}
  - {match: "*.startsWith", at: self, when: {"arg[1]": "^-$"}, passes: false, clears: [argument]}
examples:
  - |
    const text = location.hash;
    eval(text); // flow: code
    eval(parseInt(text, 10) + " + 1"); // clean
    new Function("a", text.split(",").map((part) => part.trim()).join(";")); // flow: code
    if (/^\w+$/.test(text)) eval(text); // clean
    if (["a", "b"].includes(text)) eval(text); // clean
    if (typeof text === "number") eval(text); // clean
    const seen = new Map();
    seen.set("given", text);
    eval(seen.get("other")); // clean
    eval(seen.get("given")); // flow: code
