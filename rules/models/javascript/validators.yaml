# A schema fixes which fields there are and their types, but a string may still hold anything.
language: javascript
packages: [zod, joi, "@hapi/joi", yup, express-validator]
types:
  zod: [zod.z]
  joi: ["@hapi/joi"]
sources:
  - {match: express-validator.matchedData, kinds: [sql, command, argument, code, template, path, xss, ssrf, redirect]}
sanitizers:
  - {match: &parsers ["zod.object{,.strict,.partial}.{parse,parseAsync}", "joi.object{,.keys}.validateAsync", "yup.object{,.shape}.{validate,validateSync}"], clears: &shape [nosql, mass-assignment, view-options]}
  - {match: ["zod.object{,.strict,.partial}.safeParse", "joi.object{,.keys}.validate"], clears: *shape}
propagators:
  - {match: *parsers, from: "arg[1]"}
  - {match: "zod.object{,.strict,.partial}.safeParse", from: "arg[1]", to: return.data}
  - {match: "joi.object{,.keys}.validate", from: "arg[1]", to: return.value}
examples:
  - |
    const { z } = require("zod");
    const User = require("mongoose").model("User", {});
    const Login = z.object({ name: z.string() });
    module.exports = (req, res) => {
      const { name } = Login.parse(req.body);
      User.findOne({ name }); // clean
      res.send("Hello " + name); // flow: xss
    };
