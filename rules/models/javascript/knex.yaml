# Query builders: Knex and what is built on it, Drizzle and Kysely.
language: javascript
packages: [knex, objection, bookshelf, "@adonisjs/lucid", drizzle-orm, kysely]
types:
  knex: ["knex.{knex,Knex}", "knex.{select,from,where,andWhere,orWhere,whereIn,join,leftJoin,orderBy,limit,offset,table}()", "knex.transaction.param[1]"]
sinks:
  - match: ["{knex,*}.{raw,whereRaw,orWhereRaw,andWhereRaw,havingRaw,orderByRaw,groupByRaw,joinRaw,fromRaw,rawQuery}", objection.raw, "{drizzle-orm,kysely}.sql.raw"]
    at: "arg[1]!"
    kind: sql
sanitizers:
  - {match: "{drizzle-orm,kysely}.sql", clears: [sql]}
propagators:
  - {match: "knex.{select,from,where,andWhere,orWhere,whereIn,orderBy,limit,offset,insert,update}"}
examples:
  - |
    const db = require("knex")({ client: "pg" });
    module.exports = (req, res) => {
      db("users").where("active", true).whereRaw(`name = '${req.query.name}'`); // flow: sql
      db("users").whereRaw("name = ?", [req.query.name]); // clean
    };
