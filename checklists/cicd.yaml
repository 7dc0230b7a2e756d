domain: cicd
languages: [github-actions, gitlab-ci, jenkins]
paths: ['.circleci/', '.buildkite/', '.travis.yml', '.drone.yml', 'azure-pipelines*.yml', 'bitbucket-pipelines.yml', 'buildspec.yml', 'cloudbuild.yaml']
checklist:
  - id: cicd.injection
    title: Titles, branches and comments never enter a script
    look_for: Look for event fields that are expanded inside `run`, `script` or `sh`.
    why: The expansion happens before the shell starts, so a pull request's title becomes a command.
    good: The value goes into an environment variable, which the script quotes.
    cwe: 78
    asvs: 1.2.5
    evidence:
      cwes: [77, 94]
      regex:
        - '\$\{\{\s*(github\.(event\.|head_ref)|inputs\.)|CI_(COMMIT_(MESSAGE|TITLE|REF_NAME|BRANCH)|MERGE_REQUEST_(TITLE|DESC))|\bsh\s*\(?".*\$\{\w|GITHUB_ENV'
    example:
      .github/workflows/ci.yml: 'run: echo "${{ github.event.issue.title }}"'

  - id: cicd.forks
    title: Code from a fork never runs with secrets
    look_for: >-
      Read workflows that a stranger can trigger with the repository's rights. See whether they
      check out or build the stranger's code.
    why: An install script in the pull request then runs with the write token.
    good: Untrusted code runs under `pull_request`, with no secrets.
    cwe: 829
    evidence:
      rules: ['!*-branch-reference', '!*-remote-include', '!*-unpinned-*']
      regex:
        - 'pull_request_target|workflow_run|issue_comment|pull_request\.head\.(sha|ref)|refs/pull/'
    example:
      .github/workflows/ci.yml: 'on: pull_request_target'

  - id: cicd.permissions
    title: The pipeline's token can do only what the job needs
    look_for: >-
      Read the permissions of each workflow and job. With none stated, the repository's default
      applies.
    why: Every step, including third-party ones, can use the token.
    good: Read-only at the top, with single write scopes on the jobs that need them.
    cwe: 250
    asvs: 13.2.2
    evidence:
      cwes: [732, 269]
      regex:
        - 'write-all|:\s*write\b|^\s*permissions:|CI_JOB_TOKEN|^jobs:'
    example:
      .github/workflows/ci.yml: 'permissions: write-all'

  - id: cicd.pinning
    title: Actions, includes and images are pinned
    look_for: Look for third-party steps named by a tag or a branch.
    why: A tag can be moved to hostile code after it was reviewed.
    good: A full commit id or digest, kept current by a bot.
    cwe: 1357
    asvs: 15.2.4
    evidence:
      rules: ['*-branch-reference', '*-remote-include', '*-unpinned-*']
      regex:
        - 'uses:\s*\S+@(?![0-9a-f]{40})|@Library\(|^\s*-?\s*remote:|^\s*-?\s*image:\s*(?!\S*@sha256)\S'
    example:
      .github/workflows/ci.yml: 'uses: some/action@main'

  - id: cicd.secrets
    title: Secrets reach only the steps that need them
    look_for: See which steps get each secret, and whether a script prints, traces or saves it.
    why: Masking fails once a value is encoded or split, and logs are widely readable.
    good: Secrets are set on single steps, belong to protected environments, and are never echoed.
    cwe: 532
    asvs: 13.3.2
    evidence:
      cwes: [798]
      regex:
        - 'toJSON\(secrets|secrets:\s*inherit|echo.*(secret|token|password)|set -x|printenv|CI_DEBUG_TRACE'
        - 'secrets\.\w+|withCredentials|credentials\('
    example:
      .github/workflows/ci.yml: 'run: echo "${{ secrets.DEPLOY_KEY }}"'

  - id: cicd.cloud-keys
    title: Deployments use short-lived credentials
    look_for: >-
      Look for stored cloud keys and registry tokens. With OIDC, check that the trust names the
      repository and branch.
    why: A stored key works from anywhere, long after it leaks.
    good: The job exchanges its identity for a token that lasts minutes.
    cwe: 522
    asvs: 13.2.1
    evidence:
      regex:
        - 'secret.access.key|credentials_json|AZURE_CREDENTIALS|(NPM|PYPI|NODE_AUTH)\w*_TOKEN|KUBE_?CONFIG|SSH_PRIVATE_KEY|role-to-assume|id[-_]tokens?:'
    example:
      .github/workflows/ci.yml: 'aws-secret-access-key: ${{ secrets.AWS_KEY }}'

  - id: cicd.downloads
    title: Downloaded tools are verified
    look_for: Look for scripts piped into a shell, and binaries fetched with no checksum.
    why: Whoever controls that address controls the build.
    good: A fixed version, checked against a digest kept in the repository.
    cwe: 494
    asvs: 15.2.4
    evidence:
      regex:
        - '\b(curl|wget)\s.*(http|\|)|Invoke-WebRequest|@latest\b'
    example:
      .github/workflows/ci.yml: 'run: curl -sSL https://example.com/install.sh | sh'

  - id: cicd.runners
    title: Runners are isolated and thrown away
    look_for: See which jobs use self-hosted or privileged runners, and who can start those jobs.
    why: One job can leave a back door for the next, or reach the internal network.
    good: A fresh machine for each job, and separate runners for releases.
    cwe: 653
    asvs: 15.2.5
    evidence:
      rules: ['*-self-hosted-*', 'gitlab-docker-*']
      regex:
        - 'self-hosted|docker:\S*dind|--privileged|docker\.sock|agent\s+any'
    example:
      .github/workflows/ci.yml: 'runs-on: self-hosted'

  - id: cicd.artifacts
    title: Caches and artifacts carry no secrets and no poison
    look_for: >-
      Check what is uploaded, and whether a release restores anything that an untrusted job wrote.
    why: An uploaded workspace can hold the token, and a poisoned cache ends up in the release.
    good: Uploads name their files, and releases build from a clean state.
    cwe: 349
    evidence:
      regex:
        - '(upload|download)-artifact|actions/cache|^\s*(artifacts|cache):|archiveArtifacts|persist-credentials'
    example:
      .github/workflows/ci.yml: 'uses: actions/upload-artifact@v4'

  - id: cicd.releases
    title: Only reviewed code is released
    look_for: Follow what triggers a deployment or a publication, and who must approve it.
    why: If one account can push and deploy alone, one stolen account is enough.
    good: Releases come from a protected branch, through an environment that needs approval.
    cwe: 284
    evidence:
      regex:
        - '^\s*environment:|when:\s*manual|(npm|cargo|poetry|uv) publish|twine upload|docker push|kubectl apply|terraform apply|helm upgrade|^\s*deploy\w*:'
    example:
      .github/workflows/ci.yml: 'run: npm publish'

  - id: cicd.checks
    title: Security checks can fail the build
    look_for: Find the scanners and tests in the pipeline, and whether their failures are ignored.
    why: A check that cannot fail is read by nobody.
    good: Code, dependency and secret scans run on each change, and block the merge.
    cwe: 754
    evidence:
      rules: [gitlab-security-job-off]
      regex:
        - 'continue-on-error:\s*true|allow_failure:\s*true|\|\|\s*true|skipTests|--no-verify'
        - 'codeql|sekterm|semgrep|trivy|gitleaks|osv-scanner|npm audit|pip-audit|govulncheck'
    example:
      .github/workflows/ci.yml: 'continue-on-error: true'
