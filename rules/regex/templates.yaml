# The group named `output` is the expression that is printed. The flow lane joins its variables
# to the values that a render call passes in.
languages: template
rules:
  - id: template-safe-filter
    weakness: unescaped
    title: Unescaped output in a Jinja, Django or Nunjucks template
    keywords: ["|safe", "| safe"]
    regex: '\{\{-?\s*+(?!["''][^"'']*["'']\s*\|\s*safe|_\()(?P<output>(?:(?!\}\}).){1,300}?)\s*\|\s*safe(?:seq)?\b'
    unless: &cleaned '(?i)\|\s*(?:e|escape\w*|force_?escape|tojson|json_script|saniti[sz]e\w*|bleach\w*|clean\w*|purify|int|urlencode)\b[^{}]*\|\s*(?:safe|raw)|(?:help_text|\bform\.\w+|csrf\w*|\.media|hidden_tag\(\)|saniti[sz]e\w*\([^{}]*)\s*\|\s*(?:safe|raw)'
    match: "<p>{{ comment.text | safe }}</p>"
    clean: ["<p>{{ comment.text }}</p>", "{{ data|tojson|safe }}"]
  - id: template-autoescape-off
    weakness: autoescape
    severity: medium
    confidence: low
    keywords: autoescape
    regex: '\{%-?\s*autoescape\s+(?i:false|off)\b'
    paths: ["*", "!*.txt*", "!*mail*"]
    match: "{% autoescape off %}"
    clean: "{% autoescape on %}"
  - id: template-raw-filter
    weakness: unescaped
    title: Unescaped output in a Twig template
    keywords: ["|raw", "| raw"]
    regex: '\{\{-?\s*+(?!["''])(?P<output>(?:(?!\}\}).){1,300}?)\s*\|\s*raw\b'
    unless: *cleaned
    match: "{{ post.body|raw }}"
    clean: "{{ post.body|e|raw }}"
  - id: template-ejs-raw
    weakness: unescaped
    title: Unescaped output in an EJS template
    keywords: "<%-"
    regex: '<%-(?!-)\s*+(?!include|partial|body\b|(?:script|style)s?\b|defineContent|escape|(?i:saniti[sz]e)|["''][^"'']*["'']\s*-?%>)(?P<output>.{1,300}?)\s*-?%>'
    paths: ["*.ejs", "*.html"]
    match: "<%- comment.text %>"
    clean: ["<%= comment.text %>", "<%- include('header') %>"]
  - id: template-triple-braces
    weakness: unescaped
    title: Unescaped output in a Handlebars or Mustache template
    keywords: ["{{{", "{{&"]
    regex: '\{\{[{&]\s*+(?!body\b|yield|outlet|_sections|block |t )(?P<output>[\w@][^{}]{0,300}?)\s*\}\}'
    match: "<p>{{{comment.text}}}</p>"
    clean: ["<p>{{comment.text}}</p>", "{{{body}}}"]
  - id: template-pug-raw
    weakness: unescaped
    title: Unescaped output in a Pug template
    keywords: ["!=", "!{"]
    regex: '(?:!\{|^\s*(?:[\w.#-]+(?:\([^()]*\))?)?!=\s*)(?P<output>[A-Za-z_][^{}\n]{0,300})'
    paths: ["*.pug", "*.jade"]
    match: ["p!= comment.text", "p Hello !{name}"]
    clean: ["p= comment.text", "if a != b"]
  - id: template-jsp-expression
    weakness: unescaped
    title: Unescaped output in a JSP
    keywords: ["<%=", "${param", "${header", "${cookie"]
    regex: '<%=\s*+(?!request\.getContextPath|"|[^%]*(?i:escape|encode))(?P<output>[^%]{0,200}\.get(?:Parameter|Header|Attribute|QueryString)\([^%]{0,200}?)\s*%>|(?<!<\w+:\w+ [^>]*)\$\{(?P<output>(?:param|header|cookie)[.\[][^}=?]{1,200})\}'
    paths: &jsp ["*.jsp", "*.jspx", "*.jspf"]
    match: ['<%= request.getParameter("q") %>', "<p>${param.q}</p>"]
    clean: '<c:out value="${param.q}"/>'
  - id: template-jsp-escape-off
    weakness: unescaped
    title: Escaping turned off in a JSP or JSF tag
    keywords: ['escapexml="false"', 'escape="false"']
    regex: '<(?:c:out|h:outputText)\b(?=[^>]*escape(?:Xml)?="false")[^>]*?value="[$#]\{(?P<output>[^}]{1,300})\}'
    paths: ["*.jsp", "*.jspx", "*.jspf", "*.xhtml"]
    match: '<c:out value="${comment}" escapeXml="false"/>'
    clean: '<c:out value="${comment}"/>'
  - id: template-thymeleaf-utext
    weakness: unescaped
    title: Unescaped output in a Thymeleaf template
    keywords: ["utext", "[(${"]
    regex: '(?:th[:-]utext\s*=\s*["''][^"#]{0,100}?|\[\()[$*]\{(?P<output>[^}]{1,300})\}'
    match: '<p th:utext="${comment.text}"></p>'
    clean: ['<p th:text="${comment.text}"></p>', '<p th:utext="#{help}"></p>']
  - id: template-freemarker-raw
    weakness: unescaped
    title: Unescaped output in a FreeMarker template
    keywords: "?no_esc"
    regex: '\$\{(?!\w*(?i:saniti[sz]e))(?P<output>[^}]{1,300}?)\?no_esc'
    match: "${comment?no_esc}"
    clean: "${comment}"
  - id: template-blade-raw
    weakness: unescaped
    title: Unescaped output in a Blade template
    languages: php
    keywords: "{!!"
    regex: '\{!!\s*+(?!csrf_|method_field|Form::|Html::|e\(|nl2br\(e\(|clean\(|__\(|trans\(|json_encode|\$slot|\$attributes|[^!]*->(?:links|render)\()(?P<output>[^\n]{0,300}?\$[^\n]{1,300}?)\s*!!\}'
    match: "?>{!! $comment->text !!}"
    clean: ["?>{{ $comment->text }}", "?>{!! nl2br(e($text)) !!}"]
  - id: template-erb-raw
    weakness: unescaped
    title: Unescaped output in an ERB template
    keywords: ["<%==", "<%= raw", ".html_safe"]
    regex: '<%=(?:=|\s*raw\b)[\s(]*+(?!["'']|sanitize|t[ (]|render)(?P<output>[^%]{1,300}?)\)?\s*-?%>|<%=\s*(?P<output>[\w@.\[\]:]{1,300})\.html_safe'
    match: ["<%= raw @comment.text %>", "<%= params[:q].html_safe %>"]
    clean: "<%= @comment.text %>"
  - id: template-razor-raw
    weakness: unescaped
    title: Unescaped output in a Razor template
    keywords: [html.raw(, (markupstring)]
    regex: '(?:Html\.Raw\(|\(MarkupString\))\s*(?!"|Json)(?P<output>[\w.]{1,300})'
    match: "@Html.Raw(Model.Comment)"
    clean: "@Model.Comment"
  - id: template-vue-html
    weakness: unescaped
    title: Unescaped output in a Vue template
    languages: [template, javascript]
    keywords: v-html
    regex: '\bv-html\s*=\s*"(?!\$?t\(|[^"]*(?i:saniti[sz]e|purify|escape))(?P<output>[^"]{1,300})"'
    match: '<p v-html="comment.text"></p>'
    clean: '<p v-html="sanitize(comment.text)"></p>'
  - id: template-svelte-html
    weakness: unescaped
    title: Unescaped output in a Svelte template
    languages: svelte
    keywords: "{@html"
    regex: '\{@html\s++(?![^}]*(?i:saniti[sz]e|purify|escape))(?P<output>[^}]{1,300})\}'
    match: "{@html comment.text}"
    clean: "{@html sanitize(comment.text)}"
  - id: template-angular-trusted-html
    weakness: unescaped
    title: Unescaped output in an Angular template
    languages: [angular, typescript]
    keywords: ["[innerhtml]", "[outerhtml]", ng-bind-html]
    regex: '(?:\[(?:inner|outer)(?:HTML|Html)\]|ng-bind-html)\s*=\s*"(?P<output>[^"|]{1,300}?)\s*\|\s*(?i:safe|trust|bypass|unsafe|nosanitize)'
    match: '<p [innerHTML]="comment | safeHtml"></p>'
    clean: '<p [innerHTML]="comment"></p>'
  - id: template-value-in-script
    weakness: unescaped
    title: Value printed as JavaScript code
    reason: HTML escaping does not protect a value that stands unquoted in a script.
    fix: Print it as JSON, with the engine's filter for scripts.
    keywords: ["= {{", "={{"]
    regex: '^\s*(?:var|let|const)\s+\w+\s*=\s*\{\{\s*+(?P<output>[A-Za-z_][\w.]{0,200})\s*\}\}'
    unless: '(?i)(?:id|pk|count|size|total|page|num\w*)\s*\}\}'
    match: "var query = {{ query }};"
    clean: "var query = {{ query|tojson }};"
  - id: template-script-over-http
    weakness: unpinned
    title: Script loaded over plain HTTP
    cwe: 830
    severity: medium
    reason: Anyone on the network path can replace the script.
    fix: Load it over HTTPS, with an integrity attribute.
    once: true
    keywords: ['src="http://', "src='http://"]
    regex: '<script\b[^>]*\bsrc=["'']http://(?!localhost|127\.|\{|\$)'
    unless_nearby: '\[if '
    match: '<script src="http://cdn.shop.test/a.js"></script>'
    clean: '<script src="https://cdn.shop.test/a.js"></script>'
  - id: template-error-details
    weakness: error-detail
    once: true
    keywords: [.stack, traceback, __dict__, stacktrace]
    regex: '(?:\{\{|<%[=-]|[#$]\{)\s*(?:(?:err\w*|exc\w*)\.(?:stack(?:Trace)?|__dict__|__traceback__)|traceback|stacktrace)\b|\.printStackTrace\(\s*(?:new|out|response)'
    unless_nearby: (?i)debug|development
    match: "<pre><%= error.stack %></pre>"
    clean: "<p>{{ error.status }}</p>"
  - id: template-password-form-get
    title: Password form sent with GET
    cwe: 598
    severity: medium
    reason: The password ends up in the URL, and so in logs, history and Referer headers.
    fix: Use method="post".
    multiline: true
    ignore_case: true
    keywords: ['method="get"', "method='get'"]
    regex: '<form\b[^>]{0,500}\bmethod=["'']get["''](?=(?:(?!</form)[\s\S]){0,3000}?type=["'']password)'
    match: '<form method="get"><input type="password"></form>'
    clean: '<form method="get"></form><input type="password">'
