languages: ruby
rules:
  - id: ruby-sql-interpolated
    weakness: sql
    confidence: medium
    keywords: ['where("', 'order("', 'find_by_sql', 'execute(', 'having("', 'joins("', 'exec_query(']
    rule: {kind: call, all: [{has: {field: method, regex: '^(where|order|having|joins|find_by_sql|execute|exec_query)$'}}, {has: {field: arguments, has: {kind: string, nthChild: 1, has: {kind: interpolation, not: {regex: 'table_name|quote|sanitize|to_i\}|^#\{[A-Z_:]+\}'}}}}}]}
    match: 'User.where("name = ''#{params[:name]}''")'
    clean: 'User.where("name = ?", params[:name])'
  - id: ruby-shell-interpolated
    weakness: command
    keywords: '#{'
    requires: '`[^`\n]*#\{|%x|\b(?:system|exec|spawn|popen\w*|capture[23]e?)[ (]+"[^\n]*#\{'
    rule:
      any:
        - {kind: subshell, has: {kind: interpolation}}
        - {kind: call, all: [{has: {field: method, regex: '^(system|exec|spawn|popen[23]?|capture[23]e?)$'}}, {has: {field: arguments, has: {kind: string, nthChild: 1, has: {kind: interpolation}}}}]}
    unless: (?i)escape
    match: 'system("ping #{host}")'
    clean: 'system("ping", "#{host}")'
  - id: ruby-eval
    weakness: code
    keywords: eval(
    pattern: [eval($X), $O.instance_eval($X)]
    dynamic: X
    unless: \(&
    match: eval(params[:code])
    clean: eval("1 + 1")
  - id: ruby-reflection-from-params
    weakness: code
    title: Class or method chosen by a request
    cwe: 470
    confidence: medium
    keywords: [constantize, send(params]
    pattern: [$P.constantize, $P.safe_constantize, $O.send($P), $O.public_send($P), "$O.send($P, $$$)"]
    where: {P: '^params\['}
    match: params[:type].constantize.new
    clean: TYPES.fetch(name).constantize
  - id: ruby-unsafe-load
    weakness: deserialisation
    keywords: [marshal.load, unsafe_load, oj.object_load]
    pattern: [Marshal.load($X), YAML.unsafe_load($$$), Oj.object_load($$$)]
    unless: Marshal\.dump
    match: Marshal.load(cookies[:cart])
    clean: Marshal.load(Marshal.dump(value))
  - id: ruby-permit-all
    weakness: mass-assignment
    keywords: permit!
    pattern: $P.permit!
    match: User.new(params[:user].permit!)
    clean: User.new(params[:user].permit(:name))
  - id: ruby-html-safe
    weakness: unescaped
    keywords: html_safe
    pattern: $X.html_safe
    where: {X: '^params\[|^".*#\{'}
    unless: 'escape|sanitize|\bh\('
    match: '"<b>#{name}</b>".html_safe'
    clean: '"<br>".html_safe'
  - id: ruby-file-from-params
    weakness: path
    keywords: [send_file, file.read, file.open]
    rule: {kind: call, regex: '^(send_file|File\.(read|open))\b', has: {field: arguments, has: {nthChild: 1, regex: 'params\['}}}
    unless: basename
    match: send_file params[:name]
    clean: send_file File.basename(params[:name])
  - id: ruby-redirect-from-params
    weakness: redirect
    keywords: redirect_to
    rule: {kind: call, regex: '^redirect_to[ (]params\['}
    match: redirect_to params[:next]
    clean: redirect_to order_path(params[:id])
  - id: ruby-csrf-skipped
    weakness: csrf
    keywords: [verify_authenticity_token, skip_forgery_protection]
    rule: {any: [{kind: call, regex: '^skip_before_(action|filter)\W+verify_authenticity_token'}, {kind: identifier, regex: ^skip_forgery_protection$}]}
    match: skip_before_action :verify_authenticity_token
    clean: before_action :verify_authenticity_token
  - id: ruby-tls-verify-off
    weakness: tls-verification
    keywords: verify_none
    pattern: OpenSSL::SSL::VERIFY_NONE
    match: http.verify_mode = OpenSSL::SSL::VERIFY_NONE
    clean: http.verify_mode = OpenSSL::SSL::VERIFY_PEER
  - id: ruby-weak-hash
    weakness: weak-hash
    keywords: ["digest::md5", "digest::sha1"]
    pattern: [Digest::MD5, Digest::SHA1]
    unless_nearby: (?i)etag|gravatar|cache
    match: Digest::MD5.hexdigest(password)
    clean: Digest::SHA256.hexdigest(body)
  - id: ruby-jwt-unverified
    weakness: jwt-unverified
    keywords: jwt.decode
    pattern: ["JWT.decode($T, $K, false)", "JWT.decode($T, $K, false, $$$)"]
    match: JWT.decode(token, nil, false)
    clean: JWT.decode(token, key, true)
