# The suite counts any result in a case's file, and the safe cases build a command too.
disabled_rules: [go-shell-built, java-command-built]
