# Pages load jQuery with a script tag, so this always applies.
language: javascript
kinds:
  selector:
    title: Cross-site scripting through a selector
    cwe: 79
    severity: medium
    part_of: xss
    threats: [remote, stored, library, local]
    always: [stored]
    characters: "<"
    fixed_by: "."
    reason: jQuery builds elements from any text that starts with `<`, even where a selector was meant.
    fix: Pass the text to `find` or `querySelector`, which never parse HTML.
types:
  jQuery:
    - "{$,jquery,window.$,window.jQuery,Zepto,angular.element,JQuery}"
    - "jQuery.{find,children,parent,parents,closest,siblings,next,prev,first,last,eq,filter,not,clone}()"
    - "jQuery.{addClass,removeClass,css,empty,show,hide,on,append,appendTo}()"
sources:
  - {match: "jQuery.{text,val}", when: {"arg[1]": absent}, threat: stored, kinds: [dom-xss]}
  - {match: jQuery.attr, when: {"arg[1]": "^(data-|title$|alt$|href$|value$|name$)", "arg[2]": absent}, threat: stored, kinds: [dom-xss, selector]}
  - {match: jQuery.getJSON, at: "arg[-1].param[1][*]", threat: stored, kinds: [dom-xss]}
  - {match: "jQuery.{on,bind}", at: "arg[2].param[1].originalEvent.data", when: {"arg[1]": "^message"}, kinds: [dom-xss, selector, code, redirect]}
sinks:
  - {match: jQuery, at: "arg[1]!", kind: dom-xss, when: {"arg[1]": "<"}}
  - {match: jQuery, at: "arg[1]!", kind: selector, unless: {"arg[1]": "<"}, confidence: low}
  - {match: ["jQuery.{html,parseHTML}", "*.html"], at: "arg[1]!", kind: dom-xss}
  - {match: "jQuery.{append,prepend,after,before,replaceWith,wrap,wrapAll,wrapInner}", at: "arg[*]!", kind: dom-xss, confidence: medium}
  - {match: "*.{append,prepend,after,before,replaceWith}", at: "arg[1]!", kind: dom-xss, when: {"arg[1]": "<\\w"}}
  - {match: "jQuery.{globalEval,getScript}", at: "arg[1]!", kind: code}
propagators:
  - {match: "jQuery.{find,closest,filter,children,parents,is,text,val,attr,data,prop,css,addClass,removeClass,hasClass,on,trigger,ajax,get,post}"}
  - {match: jQuery.extend, from: "arg[*]"}
  - {match: "jQuery.{trim,parseJSON,makeArray,grep}", from: "arg[1]"}
  - {match: jQuery.each, from: "arg[1][*]", to: "arg[2].param[2]"}
  - {match: jQuery.each, from: "arg[1][key]", to: "arg[2].param[1]"}
sanitizers:
  - {match: "jQuery.{param,escapeSelector}", clears: [xss, redirect]}
wrappers: [jQuery.proxy]
examples:
  - |
    const tab = decodeURIComponent(location.hash.slice(1));
    $("#title").html(tab); // flow: dom-xss
    $("#title").text(tab); // clean
    $("<li>" + tab + "</li>").appendTo("ul"); // flow: dom-xss
    $(tab).show(); // flow: selector
    $("#" + tab).show(); // clean
