packages: ["@nestjs", routing-controllers]
optional_slash: true
controllers: [{match: "*.{Controller,JsonController}", prefix: "arg[1]"}]
middleware:
  - {match: "*.setGlobalPrefix", prefix: "arg[1]", everywhere: true}
  - {match: "*.useGlobalGuards", guards: "arg[*]", everywhere: true}
carriers: [{match: "*.UseGuards", duty: authentication}, {match: "*.UseBefore"}]
checks:
  nothing: ["*.{ApiBearerAuth,ApiBasicAuth,ApiCookieAuth,ApiOAuth2,ApiSecurity,ApiForbiddenResponse,ApiUnauthorizedResponse,SkipThrottle}"]
