packages: [Slim]
frameworks: {Slim: slim}
modifiers: [{match: "*.add", guards: "arg[1]"}]
groups: [{match: 'Slim\App.group', prefix: "arg[1]", scope: "arg[2]"}]
middleware: [{match: 'Slim\App.add', guards: "arg[1]"}]
