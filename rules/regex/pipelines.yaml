languages: [shell, dockerfile, makefile, github-actions, gitlab-ci, jenkins]
rules:
  - id: shell-download-piped
    weakness: unverified-download
    severity: low
    keywords: ["| sh", "| bash", "|sh", "|bash", "| sudo"]
    regex: '\b(?:curl|wget)\s[^|\n]{0,300}\|\s*(?:sudo\s+(?:-\S+\s+)*)?(?:ba)?sh\b'
    unless: '^\s*(?:echo|printf)\b'
    match: curl -sSL https://shop.test/install.sh | sh
    clean: curl -sSL https://shop.test/tool.tgz | sha256sum
  - id: shell-tls-verify-off
    weakness: tls-verification
    severity: medium
    keywords: ["curl ", --no-check-certificate, sslverify, git_ssl_no_verify, strict-ssl]
    regex: '\bcurl\s(?:[^|;&\n]*\s)?(?:-[sSLfv]*k[sSLfvO]*|--insecure)\s|--no-check-certificate|(?i:http\.sslVerify)[ =]false|GIT_SSL_NO_VERIFY\W{1,3}(?:1|true)|strict-ssl[ =]false'
    unless: localhost|127\.0\.0\.1
    match: curl -sk https://shop.test/tool
    clean: curl -k https://localhost/health
  - id: shell-ssh-host-key
    weakness: host-key
    keywords: stricthostkeychecking
    regex: 'StrictHostKeyChecking[ =]no\b'
    match: ssh -o StrictHostKeyChecking=no deploy@host
    clean: ssh -o StrictHostKeyChecking=yes deploy@host
  - id: shell-world-writable
    weakness: permissions
    severity: low
    keywords: chmod
    regex: '\bchmod\s+(?:-\w+\s+)*(?:0?777|0?666|[ao]\+r?wx?)\s'
    match: chmod -R 777 /app
    clean: chmod 1777 /tmp
  - id: shell-unsigned-packages
    weakness: unverified-download
    title: Package signatures not checked
    fix: Import the repository's signing key.
    keywords: [--allow-unauthenticated, --allow-untrusted, --nogpgcheck, trusted=yes]
    regex: '\b(?:apt|apk|yum|dnf)\b.*--(?:allow-unauthenticated|allow-untrusted|nogpgcheck)|\[trusted=yes\]'
    match: apt-get install --allow-unauthenticated tool
    clean: apt-get install tool
  - id: packages-over-http
    weakness: unverified-download
    title: Packages fetched over plain HTTP
    fix: Use the repository's HTTPS address.
    languages: [config, shell, text, groovy, kotlin]
    multiline: true
    keywords: [index-url, registry=http, "<repository>", "<pluginrepository>", allowinsecureprotocol]
    regex: '(?:index-url[ =]+|\bregistry=|<(?:pluginR|r)epository>(?:\s*<(?!url)\w+>[^<]*</\w+>){0,5}\s*<url>)http://(?!localhost|127\.)|[aA]llowInsecureProtocol\s*=?\s*true'
    match: ["registry=http://packages.shop.test/", "<repository><id>a</id><url>http://packages.shop.test</url>"]
    clean: registry=https://packages.shop.test/
  - id: pipeline-secret-printed
    weakness: logged-secret
    languages: [gitlab-ci, github-actions, jenkins]
    keywords: echo
    regex: '\becho\s[^|>\n]*\$(?:\{\{\s*secrets\.\w+|\{?(?:env\.)?[A-Z_]*(?:PASSWORD|TOKEN|SECRET|PRIVATE_KEY)\b)[^|>\n]*$'
    unless: add-mask
    match: '  - echo "$DEPLOY_TOKEN"'
    clean: '  - echo "$DEPLOY_TOKEN" | docker login --password-stdin'
  - id: actions-script-injection
    weakness: pipeline-injection
    languages: github-actions
    multiline: true
    keywords: [github.event., github.head_ref]
    regex: |-
      (?x)
      \$\{\{\s*github\.(?:head_ref|event\.(?:
        (?:issue|pull_request|discussion)\.(?:title|body) | (?:comment|review|review_comment)\.body
        | pull_request\.head\.(?:ref|label) | workflow_run\.(?:head_branch|display_title)
        | (?:workflow_run\.)?head_commit\.(?:message|author\.(?:name|email)) | commits\S*\.message
      ))\s*\}\}
      # Only inside a script: on its first line, or before the next key.
      (?<=\b(?:run|script):[^\n]* | ^[ -]*(?:run|script):[^\n]*\n(?:(?![ -]*[\w-]+:\s)[^\n]*\n){0,200}(?![ -]*[\w-]+:\s)[^\n]*)
    match: ['      - run: echo "${{ github.event.issue.title }}"', "      - run: |\n          make\n          echo ${{ github.head_ref }}"]
    clean: "      - run: |\n          make\n        env:\n          TITLE: ${{ github.event.issue.title }}"
  - id: actions-untrusted-checkout
    title: Privileged workflow checks out a pull request
    cwe: 829
    severity: high
    reason: The workflow has the repository's secrets and a writable token, and runs code from the pull request's author.
    fix: Build untrusted code under pull_request, and pass only its results to a privileged workflow.
    languages: github-actions
    keywords: [pull_request.head., workflow_run.head_, refs/pull/, github.head_ref]
    regex: '^\s*ref:.*(?:pull_request\.head\.(?:sha|ref)|workflow_run\.head_(?:sha|branch)|refs/pull/|github\.head_ref)'
    requires: '^[^#\n]*\b(?:pull_request_target|workflow_run:|issue_comment)'
    match: "on: pull_request_target\n  ref: ${{ github.event.pull_request.head.sha }}"
    clean: "on: pull_request\n  ref: ${{ github.event.pull_request.head.sha }}"
  - id: actions-branch-reference
    weakness: unpinned
    languages: github-actions
    unless: \.github/workflows/
    once: true
    keywords: ["@main", "@master", "@latest", "@dev"]
    regex: '\buses:\s*["'']?(?!actions/|github/)[\w.-]+/\S+@(?:main|master|latest|develop|dev)\b'
    match: "  - uses: vendor/deploy@main"
    clean: "  - uses: vendor/deploy@0a1b2c3d"
  - id: actions-write-all
    weakness: broad-grant
    languages: github-actions
    keywords: write-all
    regex: '\bpermissions:\s*write-all'
    match: "permissions: write-all"
    clean: "permissions: read-all"
  - id: actions-all-secrets
    weakness: broad-grant
    title: Every secret handed to a step
    fix: Pass each secret that the step needs by name.
    languages: github-actions
    keywords: tojson(secrets
    regex: '(?i)toJSON\(secrets\)'
    match: "ALL: ${{ toJSON(secrets) }}"
    clean: "KEY: ${{ secrets.KEY }}"
  - id: actions-unsecure-commands
    weakness: pipeline-injection
    title: Deprecated workflow commands allowed
    cwe: 77
    reason: Any text that a step prints can set variables and paths for later steps.
    fix: Write to $GITHUB_ENV instead.
    languages: github-actions
    keywords: actions_allow_unsecure_commands
    regex: 'ACTIONS_ALLOW_UNSECURE_COMMANDS:\s*["'']?true'
    match: "ACTIONS_ALLOW_UNSECURE_COMMANDS: true"
    clean: "ACTIONS_ALLOW_UNSECURE_COMMANDS: false"
  - id: actions-self-hosted-pull-request
    weakness: exposed
    title: Pull requests run on a self-hosted runner
    severity: medium
    confidence: low
    reason: In a public repository, anyone can run code on the runner and stay there.
    fix: Use a hosted or single-use runner for pull requests.
    languages: github-actions
    keywords: self-hosted
    regex: '\bruns-on:.*self-hosted'
    requires: \bpull_request
    match: "on: pull_request\nruns-on: self-hosted"
    clean: "on: push\nruns-on: self-hosted"
  - id: gitlab-debug-trace
    weakness: logged-secret
    title: Debug trace prints every variable
    fix: Remove the variable.
    languages: gitlab-ci
    keywords: ci_debug_
    regex: '\bCI_DEBUG_(?:TRACE|SERVICES):\s*["'']?true'
    match: 'CI_DEBUG_TRACE: "true"'
    clean: 'CI_DEBUG_TRACE: "false"'
  - id: gitlab-remote-include
    weakness: unpinned
    severity: medium
    fix: Include it from a project at a fixed ref, or add an integrity hash.
    languages: gitlab-ci
    keywords: "remote:"
    regex: '\bremote:\s*["'']?https?://(?!\S*[0-9a-f]{40})'
    unless_nearby: "integrity:"
    match: "  - remote: https://shop.test/ci.yml"
    clean: "  - local: ci.yml"
  - id: gitlab-script-injection
    weakness: pipeline-injection
    fix: Do not pass the variable to eval or sh -c.
    languages: gitlab-ci
    keywords: [ci_commit_, ci_merge_request_]
    regex: '\b(?:eval|(?:ba)?sh -c)\s[^''\n]*\$\{?CI_(?:COMMIT_(?:MESSAGE|TITLE|DESCRIPTION|BRANCH|REF_NAME)|MERGE_REQUEST_(?:TITLE|DESCRIPTION|SOURCE_BRANCH_NAME))'
    match: '  - eval "notify $CI_COMMIT_TITLE"'
    clean: '  - notify "$CI_COMMIT_TITLE"'
  - id: gitlab-docker-without-tls
    weakness: no-authentication
    title: Docker daemon without TLS
    severity: medium
    fix: Use port 2376 with DOCKER_TLS_CERTDIR.
    languages: gitlab-ci
    keywords: ":2375"
    regex: 'DOCKER_HOST:\s*["'']?tcp://\S+:2375'
    match: "DOCKER_HOST: tcp://docker:2375"
    clean: "DOCKER_HOST: tcp://docker:2376"
  - id: gitlab-security-job-off
    title: Security scan turned off
    cwe: 693
    severity: low
    reason: The pipeline includes the scan, but never runs it.
    fix: Remove the variable.
    languages: gitlab-ci
    keywords: _disabled
    regex: '\b(?:SAST|SECRET_DETECTION|(?:DEPENDENCY|CONTAINER)_SCANNING)_DISABLED:\s*["'']?(?:true|1)'
    match: 'SAST_DISABLED: "true"'
    clean: 'SAST_DISABLED: "false"'
  - id: jenkins-script-injection
    weakness: pipeline-injection
    fix: Use single quotes, so that the shell expands the variable and Groovy does not.
    languages: [jenkins, groovy]
    multiline: true
    keywords: [params., change_title, change_branch, branch_name]
    regex: '\b(?:sh|bat|powershell)\b[ (]*(?:script:\s*)?(?:"""(?:(?!""")[\s\S]){0,3000}?|"[^"\n]*?)(?<!\\)\$\{?(?:params\.\w+|(?:env\.)?(?:CHANGE_TITLE|CHANGE_BRANCH|BRANCH_NAME))'
    match: 'sh "deploy ${params.TARGET}"'
    clean: "sh 'deploy \"$TARGET\"'"
  - id: jenkins-secret-interpolated
    weakness: logged-secret
    title: Credential interpolated by Groovy
    reason: The value becomes part of the script, so it shows in process listings and can escape masking.
    fix: Use single quotes, so that the shell expands the variable.
    languages: jenkins
    keywords: [password, token, secret, _psw]
    regex: '\b(?:sh|bat)\b[ (]*"[^"\n]*(?<!\\)\$\{?(?:env\.)?\w*(?:PASSWORD|TOKEN|SECRET|_PSW)'
    match: 'sh "login -p ${PASSWORD}"'
    clean: "sh 'login -p $PASSWORD'"
  - id: jenkins-unpinned-library
    weakness: unpinned
    languages: jenkins
    keywords: "@library"
    regex: '@Library\(\[?["''][\w-]+@(?:main|master|develop)["'']'
    match: "@Library('shared@main') _"
    clean: "@Library('shared@0a1b2c3d') _"
  - id: pipeline-privileged-container
    weakness: privileged
    fix: Run the build in an unprivileged container.
    languages: [jenkins, gitlab-ci, github-actions]
    keywords: [--privileged, docker.sock]
    regex: '(?:\bargs\b|\.inside\(|\boptions:).*(?:--privileged|docker\.sock)'
    match: "args '-v /var/run/docker.sock:/var/run/docker.sock'"
    clean: "args '-v cache:/cache'"
