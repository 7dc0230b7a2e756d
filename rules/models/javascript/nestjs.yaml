language: javascript
packages: ["@nestjs", routing-controllers, type-graphql]
types:
  "@nestjs/common": [routing-controllers]
sources:
  - annotation: "@nestjs/common.{Body,Query,BodyParam,QueryParam,QueryParams}"
  # These are always text, so they cannot hold a query operator.
  - annotation: "@nestjs/common.{Param,Headers,HostParam,HeaderParam}"
    kinds: [sql, nosql-script, command, argument, code, template, reflection, ldap, xpath, path, xss, ssrf, redirect, deserialization, regex, pollution]
  - annotation: ["@nestjs/graphql.Args", "@nestjs/websockets.MessageBody", "@nestjs/microservices.Payload", "type-graphql.{Arg,Args}"]
  - match: "Express.Multer.File.{originalname,buffer}"
sinks:
  - {match: "@nestjs/axios.HttpService.{get,post,put,patch,delete,head}", at: "arg[1]!", kind: ssrf}
entrypoints:
  - {decorator: "@nestjs/common.{Get,Post,Put,Patch,Delete,Head,Options,All}", route: "arg[1]"}
examples:
  - users.controller.ts: |
      import { Controller, Get, Injectable, Query } from "@nestjs/common";
      import { execSync } from "child_process";

      @Injectable()
      class Hosts {
        ping(host: string) {
          return execSync(`ping ${host}`); // flow: command
        }
        wait(seconds: string) {
          return execSync(`sleep ${Number(seconds)}`); // clean
        }
      }

      @Controller("hosts")
      export class HostsController {
        constructor(private readonly hosts: Hosts) {}

        @Get("ping")
        ping(@Query("host") host: string) {
          this.hosts.wait(host);
          return this.hosts.ping(host);
        }
      }
