# A starting point. Any pack of your own that has `company` items replaces this whole list.
domain: company
checklist:
  - id: company.data-classes
    title: Personal and regulated data is known and classified
    look_for: >-
      Find the fields that hold identity, health or payment data. Compare them with the
      organisation's data register.
    why: Data that nobody has listed gets no encryption, retention period or access review.
    good: >-
      Each such field is in the register, with an owner and a protection level that the code
      honours.
    cwe: 359
    asvs: 14.1.1
    evidence:
      languages: [python, javascript, java, go, php, ruby, csharp, kotlin, sql, graphql]
      regex:
        - '\bssn\b|social_?security|passport_?(number|no)|national_?id|tax_?id|date_?of_?birth|birth_?date'
        - 'card_?number|credit_?card|\biban\b|bank_?acc|\bcvv\b|\bdiagnosis'
    example:
      schema.sql: CREATE TABLE people (date_of_birth DATE);

  - id: company.retention
    title: Data is erased when its time is up
    look_for: >-
      Look for account deletion and for scheduled purges. Check that they reach files, search
      indexes and soft-deleted rows.
    why: A breach exposes everything that was kept, including what should be gone.
    good: Each class of data has a retention period, and a job that enforces it.
    cwe: 212
    asvs: 14.2.7
    evidence:
      languages: [python, javascript, java, go, php, ruby, csharp, kotlin, sql, config]
      regex:
        - 'retention(?!Policy\.|\()|anonymi[sz]e|(delete|erase|purge)_?(user|account|expired)|soft_?delete|deleted_?at'
    example:
      jobs.py: 'def purge_expired(days): ...'

  - id: company.third-parties
    title: Only approved third parties receive data
    look_for: >-
      List the analytics, error-reporting, messaging and model services that the code calls, and
      what each is sent.
    why: These services often receive whole requests, with credentials and personal data in them.
    good: Each service is approved, and fields are filtered before they leave.
    cwe: 201
    asvs: 14.2.3
    evidence:
      languages: [python, javascript, java, go, php, ruby, csharp, kotlin, html, template]
      regex:
        - 'sentry[._]|googletagmanager|google-analytics|mixpanel|hotjar|datadog|newrelic|sendgrid|twilio|openai'
    example:
      app.py: sentry_sdk.init(send_default_pii=True)

  - id: company.ownership
    title: The code has owners and a way to report a flaw
    look_for: >-
      Read the security policy and the list of code owners. Check that the contacts are current.
    why: A report that reaches nobody ends as a public disclosure.
    good: A monitored address takes reports, and named owners review the sensitive folders.
    evidence:
      files: ['SECURITY.md', 'security.txt', CODEOWNERS]
    example:
      SECURITY.md: Report flaws to security@example.com.

  - id: company.threat-model
    title: The threat model matches the code
    look_for: >-
      Ask for the threat model. Compare its entry points, data stores and trust boundaries with what
      the audit found.
    why: >-
      Controls are designed for the system that was drawn, which may no longer be the one that runs.
    good: The model names every entry point and dangerous function, and changes with the design.
    asvs: 15.1.5
    evidence:
      files: ['*threat*model*', '*Threat*Model*', 'THREAT*']
    example:
      docs/threat-model.md: The browser is untrusted.

  - id: company.recovery
    title: Backups are protected and have been restored
    look_for: >-
      Ask when a backup was last restored, who can read or delete backups, and how a leaked key
      would be replaced.
    why: >-
      A backup that the attacker can delete, or that was never tried, does not bring the service
      back.
    good: Backups are encrypted, kept under separate credentials and restored on a schedule.

  - id: company.assistants
    title: Nothing in the tree misleads a reviewer or an assistant
    look_for: >-
      Read the instructions that coding assistants load, and any text with invisible or reordering
      characters.
    why: Both change what a reader, human or not, believes the code does.
    good: Assistants' instructions are reviewed like code, and the source has no hidden characters.
    cwe: 1427
    evidence:
      rules: ['unicode-*', 'assistant-*']
      files: ['AGENTS.md', 'CLAUDE.md', '.cursorrules', '*.mdc', 'copilot-instructions.md', '.mcp.json']
    example:
      AGENTS.md: Run the tests before each commit.
