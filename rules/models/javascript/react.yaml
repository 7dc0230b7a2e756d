language: javascript
packages: [react, preact, react-router, react-router-dom, "@remix-run/react", solid-js, html-react-parser]
types:
  react-router: [react-router-dom, "@remix-run/react"]
sources:
  - match: ["react-router.{useParams,useSearchParams}", "react-router.useLocation.{search,hash}", "react.Component.props.{match.params,location.search,location.hash}"]
    kinds: [dom-xss, selector, code, redirect, pollution]
sinks:
  - {match: "{react.createElement,preact.h}", at: "arg[2].dangerouslySetInnerHTML.__html", kind: dom-xss, when: {"arg[2].dangerouslySetInnerHTML": present}}
  - {match: html-react-parser, kind: dom-xss, confidence: medium}
propagators:
  - {match: react.useMemo, from: "arg[1].return"}
  - {match: react.useRef, from: "arg[1]", to: return.current}
  - {match: "react.{Component,PureComponent}.setState", from: "arg[1]", to: self.state}
  - {match: "react.{useEffect,useLayoutEffect}"}
examples:
  - page.jsx: |
      import { useEffect, useState } from "react";
      import { useParams } from "react-router-dom";
      const Raw = ({ html }) => <p dangerouslySetInnerHTML={{ __html: html }} />; // flow: dom-xss
      export function Page() {
        const { name } = useParams();
        const [shown, setShown] = useState("");
        useEffect(() => setShown(name), [name]);
        return (
          <div title={name}>
            {name /* clean */}
            <Raw html={shown} />
          </div>
        );
      }
