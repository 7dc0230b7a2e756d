language: javascript
packages: ["@prisma/client"]
sinks:
  - {match: ["{@prisma/client.PrismaClient,*}.{$queryRawUnsafe,$executeRawUnsafe}", "@prisma/client.Prisma.raw"], at: "arg[1]!", kind: sql}
  - {match: "*.{create,update,updateMany}", at: "arg[1].data", kind: mass-assignment, when: {"arg[1].data": present}}
sources:
  - {match: "*.{findUnique,findFirst,findUniqueOrThrow,findFirstOrThrow}", at: "return[*]", threat: stored}
  - {match: "*.findMany", at: "return[*][*]", threat: stored}
propagators:
  - {match: "*.{$queryRaw,$executeRaw,findUnique,findFirst,findUniqueOrThrow,findFirstOrThrow,findMany}"}
sanitizers:
  - {match: "@prisma/client.Prisma.{sql,join}", clears: [sql]}
examples:
  - |
    import { PrismaClient } from "@prisma/client";
    const prisma = new PrismaClient();
    export default async (req, res) => {
      await prisma.$queryRawUnsafe(`SELECT * FROM users WHERE id = ${req.query.id}`); // flow: sql
      await prisma.$queryRaw`SELECT * FROM users WHERE id = ${req.query.id}`; // clean
      await prisma.user.update({ where: { id: 1 }, data: req.body }); // flow: mass-assignment
    };
