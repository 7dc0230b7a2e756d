language: javascript
packages: [sequelize, sequelize-typescript, "@sequelize/core"]
types:
  sequelize: [sequelize.Sequelize, sequelize-typescript, "@sequelize/core"]
  sequelize.Model: ["sequelize.define()"]
sources:
  - {match: "sequelize.Model.{findOne,findByPk,findById}", at: "return[*]", threat: stored}
  - {match: sequelize.Model.findAll, at: "return[*][*]", threat: stored}
sinks:
  - {match: ["sequelize.{query,literal}", "*.literal"], at: "arg[1]!", kind: sql}
  - {match: "sequelize.Model.{create,update,build,upsert,bulkCreate}", kind: mass-assignment, unless: {"arg[2].fields": present}}
propagators:
  - {match: ["{sequelize.Model,*}.{findOne,findByPk,findAll,findAndCountAll,findOrCreate,destroy}", sequelize.Model.count]}
sanitizers:
  - {match: sequelize.escape, clears: [sql]}
examples:
  - |
    const { Sequelize } = require("sequelize");
    const db = new Sequelize("sqlite::memory:");
    const User = db.define("user", {});
    module.exports = (req, res) => {
      db.query(`SELECT * FROM users WHERE name = '${req.body.name}'`); // flow: sql
      db.query("SELECT * FROM users WHERE name = ?", { replacements: [req.body.name] }); // clean
      User.create(req.body); // flow: mass-assignment
      User.create({ name: req.body.name }); // clean
    };
