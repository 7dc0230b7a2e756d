language: javascript
packages: [typeorm, "@nestjs/typeorm", "@mikro-orm"]
types:
  typeorm.Repository:
    - "typeorm.{DataSource,Connection,EntityManager,QueryRunner,BaseEntity}"
    - "typeorm{,.Repository}.{getRepository,getManager,getConnection,createConnection,createQueryRunner}()"
    - typeorm.Repository.manager
  typeorm.SelectQueryBuilder:
    - "typeorm{,.Repository}.createQueryBuilder()"
    - "typeorm.SelectQueryBuilder.{select,addSelect,from,where,andWhere,orWhere,having,orderBy,addOrderBy,groupBy,leftJoin,innerJoin,leftJoinAndSelect,innerJoinAndSelect,skip,take,limit,offset,update,delete,set,setParameter,setParameters}()"
sources:
  - {match: ["typeorm.Repository.{findOne,findOneBy,findOneOrFail}", typeorm.SelectQueryBuilder.getOne], at: "return[*]", threat: stored}
  - {match: ["typeorm.Repository.{find,findBy}", typeorm.SelectQueryBuilder.getMany], at: "return[*][*]", threat: stored}
sinks:
  - {match: [typeorm.Repository.query, "@mikro-orm/core.{raw,EntityManager.execute}"], at: "arg[1]!", kind: sql}
  - {match: "typeorm.SelectQueryBuilder.{select,addSelect,orderBy,addOrderBy,groupBy,addGroupBy}", at: "arg[1]!", kind: sql}
  - {match: "typeorm.SelectQueryBuilder.{where,andWhere,orWhere,having,andHaving,orHaving}", at: "arg[1]!", kind: sql}
  - {match: "*.{andWhere,orWhere}", at: "arg[1]!", kind: sql, when: {"arg[1]": "[=<>]|(?i:like)"}}
  - {match: "typeorm.Repository.{save,insert,create}", kind: mass-assignment, confidence: low}
propagators:
  - {match: ["typeorm.Repository.{findOne,findOneBy,findOneOrFail,find,findBy,findAndCount,count,update,delete}", "typeorm.SelectQueryBuilder.{setParameter,setParameters,set,skip,take}"]}
examples:
  - users.ts: |
      import { Repository } from "typeorm";
      export const search = (users: Repository<User>) => (req, res) => {
        users.createQueryBuilder("u").where(`u.name = '${req.query.name}'`); // flow: sql
        users.createQueryBuilder("u").where("u.name = :name", { name: req.query.name }); // clean
      };
