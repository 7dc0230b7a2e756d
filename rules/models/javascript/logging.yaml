language: javascript
packages: [winston, log4js, loglevel]
sinks:
  - match: "{winston,winston.createLogger,log4js.getLogger,loglevel}.{info,warn,error}"
    at: "arg[1]!"
    kind: log
    when: {"arg[1]": " "}
    confidence: low
examples:
  - |
    const log = require("log4js").getLogger();
    module.exports = (req, res) => {
      log.warn(`No user ${req.body.name}`); // flow: log
      log.warn(`No user ${JSON.stringify(req.body.name)}`); // clean
    };
