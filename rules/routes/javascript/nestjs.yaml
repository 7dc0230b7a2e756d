packages: ["@nestjs", routing-controllers]
optional_slash: true
controllers: [{match: "*.{Controller,JsonController}", prefix: "arg[1]"}]
middleware:
  - {match: "*.setGlobalPrefix", prefix: "arg[1]", everywhere: true}
  - {match: "*.useGlobalGuards", guards: "arg[*]", everywhere: true}
carriers: [{match: "*.UseGuards", duty: authentication}, {match: "*.UseBefore"}]
checks:
  nothing: ["*.{ApiBearerAuth,ApiBasicAuth,ApiCookieAuth,ApiOAuth2,ApiSecurity,ApiForbiddenResponse,ApiUnauthorizedResponse,SkipThrottle}"]
examples:
  - code:
      cats.ts: |
        import { Controller, Delete, Get, UseGuards } from "@nestjs/common";
        import { Roles, SessionGuard } from "some-library";

        @Controller("cats")
        @UseGuards(SessionGuard)
        export class Cats {
          @Get() all() {}
          @Delete(":id") @Roles("vet") remove() {}
        }
        app.setGlobalPrefix("api");
    routes:
      - GET /api/cats SessionGuard
      - DELETE /api/cats/:id SessionGuard Roles(vet)
