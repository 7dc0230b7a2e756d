domain: dependencies
checklist:
  - id: dependencies.lock-files
    title: Every install comes from a lock file
    look_for: >-
      Check that each manifest has a committed lock file, and that builds refuse to change it.
    why: Otherwise what runs in production is not what was reviewed.
    good: Lock files with hashes, installed by `npm ci` or its equal.
    cwe: 1357
    asvs: 15.1.2
    evidence:
      languages: [dockerfile, github-actions, gitlab-ci, jenkins, makefile, shell]
      files: ['*.lock', '*.lockfile', 'package-lock.json', 'pnpm-lock.yaml', 'go.sum']
      regex:
        - '\b(npm (install|i|ci)|yarn install|pip3? install|composer (install|update)|bundle install)\b'
    example:
      Dockerfile: RUN npm install

  - id: dependencies.ranges
    title: No version is left open
    look_for: Look for wildcards, `latest`, snapshots and ranges with no upper end.
    why: The next build takes whatever was published last, including a hijacked release.
    good: Applications pin exact versions, and upgrade through reviewed changes.
    cwe: 1104
    asvs: 15.1.2
    evidence:
      paths: ['requirements*.txt', 'package.json', 'composer.json', 'pom.xml', 'build.gradle*']
      regex:
        - ':\s*"(\*|latest|dev-\w+|>=?[^<"]*)"|^[\w.\[\]-]+\s*(>=?[^<]*)?$|>(LATEST|RELEASE)<|-SNAPSHOT|[:.]\+["'']'
    example:
      requirements.txt: requests>=2.0

  - id: dependencies.registries
    title: Private names cannot be taken from a public registry
    look_for: >-
      Read the registry settings. See which source wins when two hold the same name, and whether
      each uses HTTPS.
    why: Anyone can publish a higher version of an internal name.
    good: One proxy serves all packages, and private ones have a reserved scope.
    cwe: 427
    asvs: 15.2.4
    evidence:
      rules: [packages-over-http]
      languages: [config, dockerfile, shell, groovy]
      paths: ['requirements*.txt', 'composer.json']
      regex:
        - 'index-url|trusted-host|registry\s*=|<repository>|mavenLocal\(|allowInsecureProtocol|"repositories"|GO(PRIVATE|NOSUMDB|INSECURE)|tool\.(poetry\.source|uv\.index)'
    example:
      requirements.txt: --extra-index-url https://packages.example.com/simple

  - id: dependencies.direct-sources
    title: Packages from git or a URL are pinned and owned
    look_for: Look for dependencies that bypass the registry, and for replaced modules.
    why: A branch can change, an account name can be taken over, and advisories do not match them.
    good: A commit id in a repository that the organisation controls.
    cwe: 829
    asvs: 15.2.4
    evidence:
      rules: [docker-add-url]
      paths: ['requirements*.txt', 'pyproject.toml', Pipfile, 'package.json', 'go.mod', Gemfile, 'Cargo.toml']
      regex:
        - 'git\+(https?|ssh)|github:|\bgit\s*[:=]\s*["'']|^replace\s|https?://\S+\.(tgz|tar\.gz|zip|whl)'
    example:
      requirements.txt: git+https://example.com/team/tool.git@main

  - id: dependencies.install-scripts
    title: Code that runs at install time is known
    look_for: Read the project's own install hooks, and list the packages that have one.
    why: They run on every developer's machine and in the pipeline, with their credentials.
    good: Scripts are off by default, and allowed for named packages.
    cwe: 506
    asvs: 15.1.4
    evidence:
      paths: ['package.json', 'package-lock.json', 'composer.json', '.npmrc', 'setup.py']
      regex:
        - '"(pre|post)install"|"prepare"|hasInstallScript|post-(install|update)-cmd|ignore-scripts|cmdclass'
    example:
      package.json: '{"scripts": {"postinstall": "node setup.js"}}'

  - id: dependencies.runtimes
    title: Runtimes and base images still get fixes
    look_for: Compare each language version and base image with its end-of-life date.
    why: After that date, flaws are neither fixed nor always announced.
    good: Supported versions, pinned by digest and rebuilt on a schedule.
    cwe: 1104
    asvs: 15.2.1
    evidence:
      rules: [docker-latest-image]
      languages: [dockerfile]
      paths: ['package.json', 'pyproject.toml', 'go.mod', 'pom.xml', 'composer.json']
      files: ['.nvmrc', '.python-version', '.tool-versions', 'runtime.txt']
      regex:
        - '^FROM\s|"(node|php)":|requires-python|^go \d|<java\.version>'
    example:
      Dockerfile: FROM node:12

  - id: dependencies.abandoned
    title: Dependencies are maintained and needed
    look_for: >-
      Look for packages marked as deprecated or abandoned, and for names one letter away from a
      popular one.
    why: Nobody will fix them, and their names or accounts may pass to someone else.
    good: Each direct dependency is used, has a maintainer, and was checked when it was added.
    cwe: 1104
    asvs: 15.1.4
    evidence:
      languages: [lockfile]
      regex:
        - '\b(deprecated|abandoned)"?:'
    example:
      package-lock.json: '{"deprecated": "no longer supported"}'

  - id: dependencies.copies
    title: Copied libraries are listed and current
    look_for: >-
      Find the version of each library that is copied into the tree, and look up its advisories.
    why: No manifest names them, so no tool reports or upgrades them.
    good: Libraries come from a package manager, or are recorded with their version and source.
    cwe: 1103
    asvs: 15.1.2
    evidence:
      files: ['*.min.js', '*.jar', '*.whl', '*.phar', '*.dll']
    example:
      static/slider.min.js: var a=1;

  - id: dependencies.cdn
    title: Scripts from other hosts have an integrity hash
    look_for: Read each script that a page loads from another origin.
    why: That host, or its next owner, runs code in every user's session.
    good: Scripts are self-hosted, or have a fixed version and an `integrity` attribute.
    cwe: 830
    asvs: 3.6.1
    evidence:
      languages: [html, template, php]
      regex:
        - '<script[^>]*src=["'']?(https?:)?//'
      unless: 'integrity='
    example:
      index.html: <script src="https://cdn.example.com/lib.js"></script>

  - id: dependencies.updates
    title: Updates arrive by themselves and are acted on
    look_for: >-
      Read the update bot's settings and the list of ignored advisories. Ask how fast a critical fix
      ships.
    why: A dependency that is years behind cannot be upgraded in a hurry.
    good: A bot covers each ecosystem, and each exception has a reason and an end date.
    asvs: 15.1.1
    evidence:
      files: ['dependabot.y*ml', 'renovate.json*', '.renovaterc*', '.snyk', '.trivyignore', 'osv-scanner.toml']
    example:
      .github/dependabot.yml: 'version: 2'

  - id: dependencies.inventory
    title: Each release has a bill of materials
    look_for: >-
      Find where the list of components is made and kept. Check that it includes the image's system
      packages.
    why: When a flaw is announced, the first question is where that component runs.
    good: The build writes a CycloneDX or SPDX file for each release.
    asvs: 15.1.2
    evidence:
      languages: [config, groovy, makefile]
      files: ['*.cdx.json', '*.spdx', '*.spdx.json', 'bom.json', 'bom.xml']
      regex:
        - 'cyclonedx|\bsbom\b|\bsyft\b'
    example:
      pom.xml: <artifactId>cyclonedx-maven-plugin</artifactId>
