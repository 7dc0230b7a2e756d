language: javascript
packages: ["@angular", angular, rxjs]
types:
  "@angular/router.ActivatedRoute": ["@angular/router.{ActivatedRouteSnapshot,ActivatedRoute.snapshot}"]
sources:
  - match: "@angular/router.ActivatedRoute.{params,queryParams,paramMap,queryParamMap,fragment}"
    kinds: [dom-xss, selector, code, redirect, pollution, template]
  - {match: "@angular/common/http.HttpClient.get", at: "return[*]", threat: stored, kinds: [dom-xss]}
sinks:
  - {match: ["{@angular/platform-browser.DomSanitizer,*}.bypassSecurityTrust{Html,Script,Url,ResourceUrl}"], kind: dom-xss}
  - {match: "@angular/core.Renderer2.setProperty", at: "arg[3]", kind: dom-xss, when: {"arg[2]": "^(inner|outer)HTML$"}}
sanitizers:
  - {match: "@angular/platform-browser.DomSanitizer.sanitize", clears: [xss]}
wrappers: ["@angular/core.inject"]
propagators:
  # An observable stands for the values that it gives.
  - {match: "*.subscribe", from: self, to: ["arg[1].param[1]", "arg[1].next.param[1]"]}
  - {match: "*.{pipe,toPromise}", from: self}
  - {match: "rxjs.{of,from,firstValueFrom,lastValueFrom,forkJoin,combineLatest}", from: "arg[1]"}
examples:
  - search.component.ts: |
      import { ActivatedRoute } from "@angular/router";
      import { DomSanitizer } from "@angular/platform-browser";
      export class Search {
        constructor(private route: ActivatedRoute, private sanitizer: DomSanitizer) {}
        show() {
          this.sanitizer.bypassSecurityTrustHtml(this.route.snapshot.queryParams.q); // flow: dom-xss
          this.sanitizer.bypassSecurityTrustHtml("<hr>"); // clean
        }
      }
