# The browser. `Markup` is where the front end stores what JSX and component templates write.
language: javascript
types:
  window: [$window, globalThis, self, top, parent, "window.{top,parent,opener,self}"]
  document: [window.document, "{,window.}Document"]
  location: ["{window,document}.location"]
  Storage: ["{,window.}{localStorage,sessionStorage}"]
  Element:
    - "document.{getElementById,querySelector,createElement}()"
    - "document.{querySelectorAll,getElementsByName,getElementsByClassName,getElementsByTagName}()[*]"
    - "Element.{querySelector,closest}()"
    - "document.{body,activeElement}"
    - "{HTMLElement,HTMLInputElement,HTMLTextAreaElement}"
sources:
  - match: ["location.{hash,search}", "document.referrer", window.name]
    kinds: &browser [dom-xss, selector, code, redirect, pollution, template]
  # The page's own address keeps a visitor on the site, and a browser encodes `<` in its path.
  - {match: [location.href, location.toString, "document.{URL,documentURI,baseURI}"], kinds: [dom-xss, code, pollution]}
  - {match: URL, at: return.searchParams, when: {"arg[1]": "^location(.href)?$"}, kinds: *browser}
  - match: ["{,window.}{addEventListener,attachEvent}", "{WebSocket,EventSource}.addEventListener"]
    at: "arg[2].param[1].data"
    when: {"arg[1]": "^(on)?message$"}
    kinds: *browser
  - {match: ["{window,WebSocket,EventSource}.onmessage"], at: "value.param[1].data", kinds: *browser}
  - {match: ["$location.{search,hash,url}"], kinds: *browser}
  - {match: ["$routeParams.*", "$stateParams.*"], kinds: *browser}
  - {match: [document.cookie, Storage.getItem], threat: stored, kinds: [dom-xss, code]}
  # Text that the page shows safely is markup again if a script writes it back as HTML.
  - {match: ["Element.{value,textContent,innerText}", "*.{textContent,innerText}"], threat: stored, kinds: [dom-xss]}
  - {match: "*.getAttribute", when: {"arg[1]": "^(data-|title$|alt$|href$|value$|name$)"}, threat: stored, kinds: [dom-xss, selector]}
  - {match: "{,window.}fetch.json", at: "return[*]", threat: stored, kinds: [dom-xss]}
sinks:
  - {match: ["*.{innerHTML,outerHTML,srcdoc}", "Element.{innerHTML,outerHTML}", Markup.html, Markup.iframe.srcdoc], at: value, kind: dom-xss}
  - {match: ["*.insertAdjacentHTML", Element.insertAdjacentHTML], at: "arg[2]", kind: dom-xss}
  - {match: ["document.{write,writeln}", "*.{createContextualFragment,setHTMLUnsafe,trustAsHtml}"], at: "arg[*]", kind: dom-xss}
  - {match: document.createElement, kind: dom-xss, when: {"arg[1]": "<"}}
  - {match: "{*,Element}.setAttribute", at: "arg[2]", kind: dom-xss, when: {"arg[1]": "^(on[a-z]+|srcdoc)$"}}
  - {match: "{,window.}{setTimeout,setInterval}", at: "arg[1]!", kind: code, when: {"arg[1]": '\(|hash|search'}}
  - {match: ["{window,document}.location", location.href], at: "value!", kind: redirect}
  - {match: ["location.{assign,replace}", window.open], at: "arg[1]!", kind: redirect}
  - {match: ["Markup.{iframe,script,embed}.src", Markup.a.href, Markup.form.action, Markup.object.data], at: "value!", kind: redirect, confidence: low}
  - {match: importScripts, kind: code}
  - {match: document.evaluate, kind: xpath}
propagators:
  - {match: ["document.{getElementById,querySelector,querySelectorAll,createTextNode}", "*.{querySelector,querySelectorAll,getAttribute,appendChild,addEventListener,postMessage}"]}
  - {match: [Storage.setItem, XMLHttpRequest.*, location.reload, document.execCommand]}
  - match: "*.{focus,blur,click,matches,contains,toggle,preventDefault,stopPropagation,dispatchEvent,removeEventListener,insertBefore,removeChild,replaceChild,removeAttribute,hasAttribute,getBoundingClientRect,scrollIntoView,setSelectionRange}"
parts:
  # A message from a known origin is that site's own.
  - {match: "{,window.}addEventListener.param[1].origin", clears: all}
sanitizers:
  - {match: CSS.escape, clears: [xss]}
examples:
  - |
    const wanted = new URLSearchParams(window.location.search).get("q");
    const box = document.getElementById("box");
    box.innerHTML = `<b>${wanted}</b>`; // flow: dom-xss
    box.textContent = wanted; // clean
    box.innerHTML = `<a href="?q=${encodeURIComponent(wanted)}">again</a>`; // clean
    window.location.href = wanted; // flow: redirect
    window.addEventListener("message", (event) => document.write(event.data.html)); // flow: dom-xss
  - |
    location.href = location.href + "#top"; // clean
    location.assign(new URL(location.href).searchParams.get("next")); // flow: redirect
